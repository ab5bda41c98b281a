import { existsSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Git } from "./git.js";

/** Fills the submodules of a new clone, at any depth. One that cannot be had is left empty, and given to `onFault`. */
export async function fillSubmodules(git: Git, onFault: (path: string, error: unknown) => void): Promise<void> {
  const declared = await git.ask([
    "config",
    "--file=.gitmodules",
    "-z",
    "--get-regexp",
    String.raw`^submodule\..*\.path$`,
  ]);
  for (const [, path = ""] of declared?.matchAll(/\n([^\0]*)\0/g) ?? []) {
    // The file is the repository's own, and may name any path. Only one that the index has as a submodule counts.
    const entry = await git.ask(["ls-files", "--stage", "-z", "--", `:(literal)${path}`]);
    if (!entry?.startsWith("160000 ") || !entry.endsWith(`\t${path}\0`)) continue;
    const folder = join(git.cwd, path);
    try {
      await git.run(["submodule", "update", "--quiet", "--init", "--", `:(literal)${path}`]);
    } catch (error) {
      // Half made, it would look like a change, and the next commit would take it.
      await rm(folder, { recursive: true, force: true });
      await mkdir(folder);
      onFault(path, error);
    }
    if (existsSync(join(folder, ".git")))
      await fillSubmodules(git.within(path), (inner, error) => onFault(`${path}/${inner}`, error));
  }
}

/**
 * After a switch, moves the submodules that stood where the old commit had them. Left behind, each would look like a
 * change, and the next commit would undo the branch's update of it.
 */
export async function followSubmodules(git: Git, from: string, to: string): Promise<void> {
  const changes = (await git.fields(["diff-tree", "-r", "-z", "--diff-filter=M", from, to])).map(String);
  for (let at = 0; at < changes.length; at += 2) {
    const [, old] = /^:160000 160000 (\w+)/.exec(changes[at] ?? "") ?? [];
    if (!old) continue;
    const path = changes[at + 1] ?? "";
    const submodule = git.within(join(await git.run(["rev-parse", "--show-cdup"]), path));
    if (!existsSync(join(submodule.cwd, ".git")) || (await submodule.commitOf("HEAD")) !== old) continue;
    await git.run(["submodule", "update", "--quiet", "--recursive", "--", `:(top,literal)${path}`]);
  }
}
