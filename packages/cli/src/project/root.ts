import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join, relative, sep } from "node:path";

/** The folder of the playbooks and templates that come with Catalyst. */
export const SHIPPED = dirname(createRequire(import.meta.url).resolve("@catalyst/playbooks/package.json"));

/** The nearest folder with a `.xe/`, without leaving the git repository. Failing that, `start` itself. */
export function findRoot(start: string): string {
  for (let folder = start; ; folder = dirname(folder)) {
    if (existsSync(join(folder, ".xe"))) return folder;
    if (existsSync(join(folder, ".git")) || dirname(folder) === folder) return start;
  }
}

/** A path as runs and messages name it: relative to the project where it is inside. */
export function projectPath(root: string, path: string): string {
  const inside = relative(root, path);
  return inside.split(sep)[0] === ".." || isAbsolute(inside) ? path : inside.split(sep).join("/");
}

export function runsFolder(root: string): string {
  return join(root, ".xe", "runs");
}
