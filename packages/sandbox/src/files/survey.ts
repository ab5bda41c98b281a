import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { look } from "./paths.js";

/** Others' code and caches, which are too large to read before each program. */
const NOT_ENTERED = /\/(\.git|node_modules|site-packages|__pycache__|\.xe\/(runs|worktrees))$/;
/** A folder's time has ticks, so a change within the same one would go unseen. */
const SETTLED_AFTER = 2000;
const MOST_REMEMBERED = 100_000;

const remembered = new Map<string, { stamp: string; entries: Dirent[] }>();

/** Calls `visit` for a folder and each within it. One that has not changed since the last walk is not read again. */
export function walk(folder: string, visit: (folder: string, entries: Dirent[]) => void): void {
  const entries = entriesOf(folder);
  visit(folder, entries);
  for (const entry of entries) {
    const path = entry.isDirectory() ? join(folder, entry.name) : undefined;
    if (path && !NOT_ENTERED.test(path)) walk(path, visit);
  }
}

export function entriesOf(folder: string): Dirent[] {
  const stats = look(folder);
  if (!stats?.isDirectory()) return [];
  // No program can set `ctime`.
  const stamp = `${stats.ino} ${stats.ctimeMs}`;
  const known = remembered.get(folder);
  if (known?.stamp === stamp) return known.entries;
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    if (Date.now() - stats.ctimeMs > SETTLED_AFTER) remembered.set(folder, { stamp, entries });
    return entries;
  } catch {
    // What the user may not list, the step may not either.
    return [];
  }
}
