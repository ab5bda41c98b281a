import { readdirSync, type Stats } from "node:fs";
import { CatalystError } from "@catalyst/definition";
import { idOf } from "./blobs.js";
import { type Difference, LINK } from "./differences.js";
import { draftOf } from "./left-out.js";
import { fileAt, foldersOf, isStorable, lookIn, type Name, textOf } from "./names.js";
import type { Repository } from "./repository.js";

const SHOWN = 10;

/** Throws if making these changes would destroy anything that neither side of them has. */
export async function refuseObstacles({ top, objectFormat }: Repository, changes: Difference[]): Promise<void> {
  const look = lookIn(top);
  const removed = new Set(changes.filter(({ after }) => !after).map(({ name }) => name));
  const drafts = new Set(changes.map(({ name }) => draftOf(name)));
  const obstacles = new Set<Name>();

  async function isKnown({ name, before, after }: Difference, stats: Stats): Promise<boolean> {
    if (!isStorable(stats)) return false;
    const id = await idOf(fileAt(top, name), stats, objectFormat);
    return [before, after].some((entry) => entry?.id === id && (entry.mode === LINK) === stats.isSymbolicLink());
  }

  function checkWillBeEmpty(folder: Name): void {
    for (const child of readdirSync(fileAt(top, folder), "latin1")) {
      const name = `${folder}/${child}`;
      if (child !== ".git" && look(name)?.isDirectory()) checkWillBeEmpty(name);
      else if (!removed.has(name) && !drafts.has(name)) obstacles.add(name);
    }
  }

  for (const change of changes) {
    const { name, after } = change;
    const stats = look(name);
    if (stats && !stats.isDirectory() && !(await isKnown(change, stats))) obstacles.add(name);
    if (!after) continue;
    if (stats?.isDirectory()) checkWillBeEmpty(name);
    if (stats) continue;
    for (const folder of foldersOf(name))
      if (look(folder)?.isDirectory() === false && !removed.has(folder)) obstacles.add(folder);
  }
  if (obstacles.size === 0) return;
  const paths = [...obstacles].map(textOf);
  const more = paths.length > SHOWN ? ` and ${paths.length - SHOWN} more` : "";
  const error = new CatalystError(
    `No file in ${top} was changed, since that would destroy what no snapshot has: ${paths.slice(0, SHOWN).join(", ")}${more}.`,
    "FilesInTheWay",
    "Move those out of the way, and try again.",
  );
  error.metadata = { paths };
  throw error;
}
