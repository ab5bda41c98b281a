import { existsSync, renameSync, rmdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { StateError, timeOfRunId } from "@catalyst/definition";
import { makeFolder, syncNames } from "./atomic-write.js";
import { ifPresent, namesIn, onDisk, quietly } from "./disk.js";
import { type Layout, RunFiles, runIdsIn, runIdsOf, writeIfAbsent } from "./layout.js";
import { holderOf } from "./locks/process-lock.js";
import { peekState } from "./snapshot.js";

const DAY = 86_400_000;

/** Moves a run, whose lock the caller holds, to the day that it began. */
export function archiveRun(layout: Layout, runId: string, startTime: number, { sync }: { sync: boolean }): RunFiles {
  const [from, to] = [layout.active(runId), layout.archived(runId, timeOfRunId(runId) ?? startTime)];
  onDisk(`move run ${runId} to ${to.parent}`, () => {
    const made = makeFolder(to.parent);
    if (sync) syncNames(made);
    writeIfAbsent(join(layout.history, ".gitignore"), "*\n");
    // The snapshot goes first: a journal left behind by a crash is still a whole run.
    ifPresent(() => renameSync(from.snapshot, to.snapshot));
    ifPresent(() => renameSync(from.folder, to.folder));
    if (sync) syncNames([to.folder]);
  });
  return to;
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

/** Removes the finished runs that were last written more than so many days ago, and counts them. */
export function pruneHistory(layout: Layout, days: number, ttl: number): number {
  if (!(days >= 0))
    throw new StateError(`Cannot keep runs for ${days} days.`, "InvalidRetention", "Give 0 or more days.");
  // File times are finer than the clock's milliseconds.
  const cutoff = Date.now() + 1 - days * DAY;
  return onDisk(`prune ${layout.history}`, () => removeOlder(layout, cutoff, ttl));
}

function removeOlder(layout: Layout, cutoff: number, ttl: number): number {
  let removed = 0;
  for (const day of layout.days()) {
    for (const runId of runIdsIn(day)) {
      const files = new RunFiles(day, runId);
      if (lastWritten(files) > cutoff || !isFinished(files) || holderOf(layout.runLock(runId), ttl)) continue;
      rmSync(files.folder, { recursive: true, force: true });
      rmSync(files.snapshot, { force: true });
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
