import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

/** The nearest folder with a `.xe/`, without leaving the git repository. Failing that, `start` itself. */
export function findRoot(start: string): string {
  for (let folder = start; ; folder = dirname(folder)) {
    if (existsSync(join(folder, ".xe"))) return folder;
    if (existsSync(join(folder, ".git")) || dirname(folder) === folder) return start;
  }
}

/** The folder that a project gives to its store of runs. */
export function runsFolder(root: string): string {
  return join(root, ".xe", "runs");
}
