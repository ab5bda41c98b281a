import { existsSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { StateError } from "@catalyst/definition";
import { removeRun } from "./copies/copy.js";
import { markEnded, startTimeOf } from "./copies/end-marks.js";
import { activeRuns } from "./copies/find.js";
import { keepOtherRuns } from "./copies/mend.js";
import { onDisk, quietly } from "./disk.js";
import { lastWritten } from "./history.js";
import { type Layout, RunFiles, runIdsIn } from "./layout.js";
import { dropClaims } from "./locks/claims.js";
import { holderOfRun } from "./locks/run-lock.js";
import { peekState } from "./snapshot.js";

const DAY = 86_400_000;

type IsDue = (files: RunFiles) => boolean;

interface Retention {
  days: number;
  /** Whether the runs that failed or were interrupted go too. */
  failed: boolean;
  ttl: number;
}

/** Removes the finished and the deleted runs that were last written more than so many days ago, and counts them. */
export async function pruneRuns(layout: Layout, { days, failed, ttl }: Retention): Promise<number> {
  if (!(days >= 0))
    throw new StateError(`Cannot keep runs for ${days} days.`, "InvalidRetention", "Give 0 or more days.");
  // File times are finer than the clock's milliseconds.
  const cutoff = Date.now() + 1 - days * DAY;
  const isHeld = (runId: string): boolean => holderOfRun(layout, runId, ttl) !== undefined;
  const isDue: IsDue = (files) => lastWritten(files) <= cutoff && !isHeld(files.runId);
  const { finished, stopped } = onDisk(`prune ${layout.history}`, () => {
    keepOtherRuns(layout, isHeld);
    const removed = { finished: removeFinished(layout, isDue), stopped: removeStopped(layout, isDue, { failed }) };
    for (const runId of [...removed.finished, ...removed.stopped]) removeArtifacts(layout, runId);
    return removed;
  });
  if (stopped.length > 0) await dropClaims(layout, ttl, ({ runId, process }) => !process && stopped.includes(runId));
  return finished.length + stopped.length;
}

function removeFinished(layout: Layout, isDue: IsDue): string[] {
  const removed: string[] = [];
  for (const day of layout.days()) {
    for (const runId of runIdsIn(day)) {
      const files = new RunFiles(day, runId);
      if (!isDue(files) || !isFinished(files)) continue;
      removeRun(files);
      removed.push(runId);
    }
    for (const folder of [day, dirname(day), dirname(dirname(day))]) quietly(() => rmdirSync(folder));
  }
  return removed;
}

/** Only a run's own writer archives it without a snapshot, and does so only at the end. */
function isFinished({ snapshot }: RunFiles): boolean {
  const status = peekState(snapshot)?.status;
  return status === "completed" || status === "cancelled" || !existsSync(snapshot);
}

/**
 * Without `failed`, it takes only the runs whose folder was deleted, and which live on in the kept place. A paused run
 * still waits for someone, and stays.
 */
function removeStopped(layout: Layout, isDue: IsDue, { failed }: { failed: boolean }): string[] {
  const kept = layout.writableKept();
  const isUnwanted = (files: RunFiles): boolean =>
    peekState(files.snapshot)?.status !== "paused" && (failed || !layout.active(files.runId).exists());
  const due = activeRuns(layout).flatMap(({ files }) => (files && isDue(files) && isUnwanted(files) ? files : []));
  for (const files of due) {
    const startTime = startTimeOf(files);
    if (kept && startTime !== undefined) markEnded(kept, files.runId, startTime, { sync: true });
    removeRun(layout.active(files.runId));
    if (kept) removeRun(kept.active(files.runId));
  }
  return due.map(({ runId }) => runId);
}

/** An ended run's id can be given to a new run, which then has the folder. */
function removeArtifacts(layout: Layout, runId: string): void {
  const folder = join(layout.root, "artifacts", runId);
  if (!existsSync(folder) || layout.places().some((place) => place.active(runId).exists())) return;
  if (!layout.findArchived(runId)) rmSync(folder, { recursive: true, force: true });
}
