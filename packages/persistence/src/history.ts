import { existsSync, readFileSync, renameSync, rmdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { StateError, timeOfRunId } from "@catalyst/definition";
import { makeFolder, replaceFile, syncNames } from "./atomic-write.js";
import { filesIn, removeRun } from "./copies/copy.js";
import { markEnded, startTimeOf } from "./copies/end-marks.js";
import { keepOtherRuns } from "./copies/mend.js";
import { despiteCleaning, ifPresent, namesIn, onDisk, quietly, unless } from "./disk.js";
import { type Layout, RunFiles, runIdsIn, runIdsOf, writeIfAbsent } from "./layout.js";
import { holderOfRun } from "./locks/run-lock.js";
import { peekState } from "./snapshot.js";

const DAY = 86_400_000;

/** Moves a run to the day that it began. The caller holds its lock, and its copies are alike. */
export function archiveRun(
  layout: Layout,
  runId: string,
  startTime: number,
  { sync, ended }: { sync: boolean; ended: boolean },
): RunFiles {
  const [from, to] = [layout.active(runId), layout.archived(runId, timeOfRunId(runId) ?? startTime)];
  const kept = layout.writableKept();
  onDisk(`move run ${runId} to ${to.parent}`, () => {
    const made = despiteCleaning(() => {
      const folders = makeFolder(to.parent);
      writeIfAbsent(join(layout.history, ".gitignore"), "*\n");
      // The snapshot goes first: a journal left behind by a crash is still a whole run.
      ifPresent(() => renameSync(from.snapshot, to.snapshot));
      ifPresent(() => renameSync(from.folder, to.folder));
      return folders;
    });
    const moved = kept ? moveSynced(kept.active(runId), to, { sync }) : [];
    // Before the kept copy goes, so that a crash leaves the one or the other.
    if (kept && ended) markEnded(kept, runId, startTime, { sync });
    if (sync) ifPresent(() => syncNames([...made, to.folder, ...moved]));
    if (kept) removeRun(kept.active(runId));
  });
  return to;
}

/** Only the kept journal and its blobs were synced, so they take the place of their twins. Gives their new names. */
function moveSynced(kept: RunFiles, to: RunFiles, options: { sync: boolean }): string[] {
  const names = [
    ...filesIn(kept.blobs).map((name) => join("blobs", name)),
    ...(existsSync(kept.journal) ? [basename(kept.journal)] : []),
  ];
  return names.map((name) => {
    const [source, target] = [join(kept.folder, name), join(to.folder, name)];
    despiteCleaning(() => {
      makeFolder(dirname(target));
      if (unless(["EXDEV"], () => renameSync(source, target) ?? true)) return;
      replaceFile(target, readFileSync(source), options);
    });
    return target;
  });
}

/** The newest `count` archived runs. It opens none of their files, and no older day's folder. */
export function newestArchived(layout: Layout, count: number): RunFiles[] {
  const found: RunFiles[][] = [];
  let wanted = count;
  for (const day of count > 0 ? layout.days() : []) {
    const runs = candidatesIn(day, wanted)
      .map((runId) => ({ runId, time: timeOfRunId(runId) ?? lastWritten(new RunFiles(day, runId)) }))
      .sort((a, b) => b.time - a.time)
      .slice(0, wanted);
    found.push(runs.map(({ runId }) => new RunFiles(day, runId)));
    wanted -= runs.length;
    if (wanted <= 0) break;
  }
  return found.flat();
}

/** Generated ids sort by their time, so only the last few of a day's thousands need a closer look. */
function candidatesIn(day: string, count: number): string[] {
  const generated: string[] = [];
  const chosen: string[] = [];
  for (const name of namesIn(day)) (/^run-\d{8}-\d{6}-\d{3}(\.json)?$/.test(name) ? generated : chosen).push(name);
  // A run has two names: its folder's and its snapshot's.
  return runIdsOf([...generated.sort().slice(-2 * count), ...chosen]);
}

/** Removes the finished and the deleted runs that were last written more than so many days ago, and counts them. */
export function pruneHistory(layout: Layout, days: number, ttl: number): number {
  if (!(days >= 0))
    throw new StateError(`Cannot keep runs for ${days} days.`, "InvalidRetention", "Give 0 or more days.");
  // File times are finer than the clock's milliseconds.
  const cutoff = Date.now() + 1 - days * DAY;
  return onDisk(`prune ${layout.history}`, () => {
    const isHeld = (runId: string): boolean => holderOfRun(layout, runId, ttl) !== undefined;
    const isDue = (files: RunFiles): boolean => lastWritten(files) <= cutoff && !isHeld(files.runId);
    keepOtherRuns(layout, isHeld);
    return removeFinished(layout, isDue) + removeDeleted(layout, isDue);
  });
}

/** A run whose folder was deleted lives on in the kept place. One that is paused still waits for someone, and stays. */
function removeDeleted(layout: Layout, isDue: (files: RunFiles) => boolean): number {
  const kept = layout.writableKept();
  if (!kept) return 0;
  const due = runIdsIn(kept.root)
    .map((runId) => kept.active(runId))
    .filter((files) => !layout.active(files.runId).exists() && isDue(files))
    .filter(({ snapshot }) => peekState(snapshot)?.status !== "paused");
  for (const files of due) {
    const startTime = startTimeOf(files);
    if (startTime !== undefined) markEnded(kept, files.runId, startTime, { sync: true });
    removeRun(files);
  }
  return due.length;
}

function removeFinished(layout: Layout, isDue: (files: RunFiles) => boolean): number {
  let removed = 0;
  for (const day of layout.days()) {
    for (const runId of runIdsIn(day)) {
      const files = new RunFiles(day, runId);
      if (!isDue(files) || !isFinished(files)) continue;
      removeRun(files);
      removed++;
    }
    for (const folder of [day, dirname(day), dirname(dirname(day))]) quietly(() => rmdirSync(folder));
  }
  return removed;
}

export function lastWritten({ snapshot, journal }: RunFiles): number {
  return (statSync(snapshot, { throwIfNoEntry: false }) ?? statSync(journal, { throwIfNoEntry: false }))?.mtimeMs ?? 0;
}

/** Only a run's own writer archives it without a snapshot, and does so only at the end. */
function isFinished({ snapshot }: RunFiles): boolean {
  const status = peekState(snapshot)?.status;
  return status === "completed" || status === "cancelled" || !existsSync(snapshot);
}
