import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { checksumOf } from "./checksum.js";
import { quietly, textIfPresent } from "./disk.js";
import { within } from "./paths.js";

/** Anyone may make a `.git` in a folder with this bit, such as `/tmp`. */
const STICKY = 0o1000;

/** Where the runs of one folder are kept, and the git folder that it lies in. */
export interface KeptPlace {
  gitFolder: string;
  path: string;
}

/** Undefined outside a repository. It reads git's files, since starting git would take longer than a short run. */
export function keptPlaceOf(realRunsDir: string): KeptPlace | undefined {
  for (let top = dirname(realRunsDir); ; top = dirname(top)) {
    const worktree = existsSync(within(top, ".git")) ? quietly(() => worktreeAt(top)) : undefined;
    if (worktree) {
      const project = fileNameFor(relative(top, realRunsDir).split(sep).join("/"));
      return { gitFolder: worktree.common, path: within(worktree.common, "catalyst", "runs", worktree.name, project) };
    }
    if (dirname(top) === top) return undefined;
  }
}

/** The path without links, as far as it exists. */
export function realPathOf(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : within(realPathOf(dirname(path)), basename(path));
}

/** Any name gives a safe file name of its own, even where letter case is ignored. */
export function fileNameFor(name: string): string {
  return `${name.replace(/[^\w-]+/g, "_").slice(-80)}-${checksumOf(name).toString(16)}`;
}

function worktreeAt(top: string): { common: string; name: string } | undefined {
  const entry = within(top, ".git");
  const own = statSync(entry).isDirectory() ? entry : pathIn(entry, "gitdir: ");
  if (!own || !existsSync(within(own, "HEAD")) || statSync(top).mode & STICKY) return undefined;
  const common = pathIn(within(own, "commondir"));
  if (!common) return { common: own, name: "main" };
  // A worktree that was moved keeps its runs. A copy of one points at the same git folder, and must not share them.
  const registered = pathIn(within(own, "gitdir"));
  const isCopy = registered && existsSync(registered) && realPathOf(registered) !== entry;
  return { common, name: isCopy ? `copy-${checksumOf(top).toString(16)}` : `worktree-${basename(own)}` };
}

function pathIn(file: string, prefix = ""): string | undefined {
  const text = textIfPresent(file)?.trim();
  return text?.startsWith(prefix) ? resolve(dirname(file), text.slice(prefix.length)) : undefined;
}
