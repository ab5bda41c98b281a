import { lstatSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { among, isCache, isCatalystsOwn, isLeftOut } from "./left-out.js";
import { fileAt, type Name, textOf } from "./names.js";
import type { Repository } from "./repository.js";
import { readIgnored } from "./scan.js";
import type { Snapshot } from "./types.js";

interface Sweep {
  /** The checkout's own files. */
  own: Snapshot;
  /** The overlay's own folder. */
  folder: string;
  /** When the step and its gate began. */
  began: number;
  gateBegan: number;
  /** Paths that were written for the gate, just before it began. */
  swapped: ReadonlySet<string>;
}

/**
 * Takes all that a gate wrote out of the folder, before a snapshot could store it. It may hold the hidden checks: a
 * runner's cache does, and so does a copy that the code under test has made.
 */
export async function sweep(
  { top, commonDir, exact }: Repository,
  { own, folder, began, gateBegan, swapped }: Sweep,
): Promise<{ setAside?: { paths: string[]; folder: string }; exposed: string[] }> {
  const wasIgnored = among(await readIgnored(exact, own));
  // No sandbox shows this folder. What was ignored is kept only until the next sweep.
  const store = join(commonDir, "catalyst", "set-aside");
  const [forIgnored, forOthers] = [join(store, "ignored"), join(store, new Date().toISOString().replace(/:/g, "-"))];
  rmSync(forIgnored, { recursive: true, force: true });
  const paths: string[] = [];
  const exposed: string[] = [];

  const visit = (parent: Name): void => {
    for (const child of readdirSync(fileAt(top, parent), "latin1")) {
      const name = parent + child;
      const path = textOf(name);
      if (child === ".git" || isCatalystsOwn(name) || join(top, path) === folder) continue;
      const stats = lstatSync(fileAt(top, name));
      const isIgnored = wasIgnored(stats.isDirectory() ? `${name}/` : name);
      if (stats.isDirectory() && stats.birthtimeMs <= gateBegan) visit(`${name}/`);
      else if (stats.ctimeMs < gateBegan) continue;
      else if (!isCache(name) && (isIgnored || isLeftOut(name)) && stats.birthtimeMs < began) exposed.push(path);
      else {
        const isDisposable = isIgnored || isCache(name);
        const place = isDisposable ? forIgnored : forOthers;
        mkdirSync(fileAt(place, parent), { recursive: true });
        renameSync(fileAt(top, name), fileAt(place, name));
        if (!isDisposable && !swapped.has(path)) paths.push(path);
      }
    }
  };
  visit("");
  return { exposed, setAside: paths.length > 0 ? { paths, folder: forOthers } : undefined };
}
