import { existsSync, statSync } from "node:fs";
import { parse, resolve } from "node:path";
import { CatalystError } from "@catalyst/definition";
import { pathInProject } from "@catalyst/definition/kit";
import { glob } from "tinyglobby";
import type { Workbench } from "./workbench.js";

const NOT_SEARCHED = ["**/node_modules/**", "**/.git/**", "**/.xe/runs/**", "**/.xe/worktrees/**"];

/** Each path is a folder, a test file, or a playbook whose tests are beside it. */
export async function findTests({ host: { root }, loader }: Workbench, paths: string[]): Promise<string[]> {
  const search = (cwd: string, pattern: string): Promise<string[]> =>
    glob(pattern, {
      cwd,
      absolute: true,
      dot: true,
      caseSensitiveMatch: false,
      followSymbolicLinks: false,
      ignore: NOT_SEARCHED,
    });
  const found = new Set<string>();
  for (const path of paths.length > 0 ? paths : [root]) {
    let files = [resolve(path)];
    if (existsSync(path) && statSync(path).isDirectory()) files = await search(resolve(path), "**/*.test.{yaml,yml}");
    else if (!/\.test\.ya?ml$/i.test(path)) {
      const { dir, name } = parse(resolve(root, (await loader.load(path, { cwd: process.cwd() })).file ?? path));
      files = (await search(dir, "*.test.{yaml,yml}")).filter((file) => parse(file).base.startsWith(`${name}.`));
    }
    if (files.length === 0 || !files.every(existsSync)) {
      const guidance = 'Write NAME.test.yaml beside a playbook, or make one with "catalyst test --from-run RUN".';
      throw new CatalystError(
        `There are no tests ${paths.length > 0 ? `for "${path}"` : "in this project"}.`,
        "NoTests",
        guidance,
      );
    }
    for (const file of files.sort()) found.add(pathInProject(root, file));
  }
  return [...found];
}
