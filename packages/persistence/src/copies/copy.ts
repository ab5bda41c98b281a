import {
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  fsyncSync,
  linkSync,
  openSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  unlinkSync,
} from "node:fs";
import { basename, dirname } from "node:path";
import { makeFolder, syncNames, temporaryName } from "../atomic-write.js";
import { ifPresent, quietly, sizeOf } from "../disk.js";
import { isSoundBlob } from "../journal/blobs.js";
import { haveSameBytes } from "../journal/compare.js";
import { SUMMARY } from "../journal/summary.js";
import type { RunFiles } from "../layout.js";
import { within } from "../paths.js";
import { LINKED } from "./find.js";

interface Syncing {
  sync: boolean;
}

/**
 * Makes `to` the same run as `from`, apart from its logs. These are real copies: a hard link would let an editor, a
 * formatter or `git show … > file`, which write in place, ruin both at once.
 */
export function copyRun(from: RunFiles, to: RunFiles, options: Syncing): void {
  copyBlobs(from, to, options);
  for (const name of filesIn(from.folder))
    if (name !== LINKED && name !== SUMMARY && name !== basename(to.journal))
      copyWhole(within(from.folder, name), within(to.folder, name), options);
  // After the blobs that it cites, and before the snapshot, which never says more than it does.
  if (existsSync(from.journal)) copyWhole(from.journal, to.journal, options);
  if (existsSync(from.snapshot)) copyWhole(from.snapshot, to.snapshot, options);
  else removeFile(to.snapshot);
}

export function copyBlobs(from: RunFiles, to: RunFiles, options: Syncing): void {
  for (const name of filesIn(from.blobs)) {
    const [source, target] = [within(from.blobs, name), within(to.blobs, name)];
    if (!haveSameBytes(source, target) && (!existsSync(target) || isSoundBlob(source)))
      copyWhole(source, target, options);
  }
}

/** Logs can be large and no resume needs them, so they are hard links where those work. It never fails. */
export function linkLogs(from: RunFiles, to: RunFiles, names?: string[]): void {
  for (const name of names ?? quietly(() => filesIn(from.logs)) ?? []) {
    const [source, target] = [within(from.logs, name), within(to.logs, name)];
    quietly(() => {
      const size = sizeOf(source);
      if (size === undefined || size <= (sizeOf(target) ?? -1)) return;
      if (!link(source, target)) copyWhole(source, target, { sync: false });
    });
  }
}

export function linkJournal(inTree: RunFiles, kept: RunFiles): boolean {
  return existsSync(inTree.journal) && link(inTree.journal, within(kept.folder, LINKED));
}

export function removeRun({ folder, snapshot }: RunFiles): void {
  // The snapshot goes first: a journal left behind by a crash is still a whole run.
  removeFile(snapshot);
  // It is usually empty by now, and `rmSync` takes a millisecond to load.
  if (!quietly(() => rmdirSync(folder) ?? true)) rmSync(folder, { recursive: true, force: true });
}

function removeFile(path: string): void {
  if (existsSync(path)) ifPresent(() => unlinkSync(path));
}

/** The whole file or nothing. One that is the same already is left alone. */
export function copyWhole(source: string, target: string, { sync }: Syncing): void {
  if (haveSameBytes(source, target)) return;
  const made = makeFolder(dirname(target));
  const draft = temporaryName(within(dirname(target), ".catalyst"));
  try {
    copyFileSync(source, draft, constants.COPYFILE_FICLONE);
    if (sync) syncFile(draft);
    renameSync(draft, target);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
  if (sync) syncNames([...made, target]);
}

/** Without symbolic links, and without drafts that a crash left. */
export function filesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  const entries = readdirSync(folder, { withFileTypes: true });
  return entries.filter((entry) => entry.isFile() && !entry.name.includes(".tmp-")).map(({ name }) => name);
}

/** Gives whether it could. */
export function link(source: string, target: string): boolean {
  const done = quietly(() => {
    makeFolder(dirname(target));
    removeFile(target);
    linkSync(source, target);
    return true;
  });
  return done ?? false;
}

function syncFile(path: string): void {
  const descriptor = openSync(path, "r+");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
