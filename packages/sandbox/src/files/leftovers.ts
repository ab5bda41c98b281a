import { readlinkSync, renameSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import type { StepCall } from "@catalyst/definition";
import type { Layout } from "./layout.js";
import { look } from "./paths.js";
import { removeScratch } from "./scratch.js";
import { walk } from "./survey.js";

/** What no mount could protect, as it was before a confined program began. It is kept in the journal until the end. */
export interface Inventory {
  folder: string;
  scratch: string;
  /** The hazards that were there already, and so are the user's. */
  known: string[];
  /** Each protected path with the target that it was a link to, or null if it was absent. */
  watched: Record<string, string | null>;
}

/** Through these, a repository names commands for git to run. */
const RUNS_COMMANDS = ["config", "config.worktree", "commondir", "hooks", "modules"];

/** Gives `earlier` itself if there is nothing to add to it. */
export function inventoryOf(
  { place: { folder }, unmounted }: Layout,
  scratch: string,
  earlier: Inventory | undefined,
): Inventory {
  const more = unmounted.filter((path) => !earlier || !(path in earlier.watched));
  if (earlier && more.length === 0) return earlier;
  const watched = Object.fromEntries(more.map((path) => [path, targetOf(path)]));
  return { folder, scratch, known: earlier?.known ?? hazardsIn(folder), watched: { ...earlier?.watched, ...watched } };
}

/** Renames what a confined program has left for something outside to run or follow. Nothing is removed. */
export function setAsideLeftovers({ folder, known, watched }: Inventory, warn: (message: string) => void): void {
  const setAside = (path: string): void => {
    let name = `${path}.confined`;
    while (look(name)) name += "~";
    renameSync(path, name);
    warn(`A sandboxed step made ${path}, which could have been used outside the sandbox. It is now ${basename(name)}.`);
  };
  for (const path of hazardsIn(folder)) {
    if (known.includes(path)) continue;
    // A new repository keeps its history, and loses only its settings.
    const parts = look(path)?.isDirectory() ? RUNS_COMMANDS.map((name) => join(path, name)) : [path];
    for (const part of parts.filter(look)) setAside(part);
  }
  for (const [path, target] of Object.entries(watched)) {
    if (basename(path) === ".git" && target === null) continue;
    if (look(path) && (target === null || targetOf(path) !== target)) setAside(path);
    if (target !== null && !look(path)) symlinkSync(target, path);
  }
}

/** Does what the end of each confined attempt does, for those that a crash cut short. */
export function clearAfterCrash(call: Pick<StepCall, "notes" | "warn" | "path">): void {
  for (const { by, path, note } of call.notes()) {
    if (by !== "sandbox" || !note || !`${path}/`.startsWith(call.path && `${call.path}/`)) continue;
    const inventory = note as Inventory;
    // Its scratch folder goes last, so without that this has been done, and what is there now is the user's.
    if (!look(inventory.scratch)) continue;
    setAsideLeftovers(inventory, call.warn);
    removeScratch(inventory.scratch);
  }
}

/** Git folders, whose settings git obeys, and links in `.xe/`, which a placeholder would follow. */
function hazardsIn(top: string): string[] {
  const hazards: string[] = [];
  walk(top, (folder, entries) => {
    const has = (name: string): boolean => entries.some((entry) => entry.name === name);
    if (has(".git")) hazards.push(join(folder, ".git"));
    if (has("HEAD") && (has("commondir") || (has("objects") && has("refs")))) hazards.push(folder);
    if (!/\/\.xe(\/|$)/.test(folder.slice(top.length))) return;
    for (const entry of entries)
      if (entry.isSymbolicLink() && !entry.name.includes(".confined")) hazards.push(join(folder, entry.name));
  });
  return hazards;
}

function targetOf(path: string): string | null {
  return look(path)?.isSymbolicLink() ? readlinkSync(path) : null;
}
