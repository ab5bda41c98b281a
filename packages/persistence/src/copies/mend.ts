import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { syncNames, temporaryName } from "../atomic-write.js";
import { despiteCleaning, quietly } from "../disk.js";
import type { Copies } from "../journal/writer.js";
import { type Layout, type Place, RunFiles, runIdsIn } from "../layout.js";
import { peekState } from "../snapshot.js";
import { copyBlobs, copyRun, copyWhole, linkJournal, linkLogs, removeRun } from "./copy.js";
import { hasEndMark, markEnded, startTimeOf } from "./end-marks.js";
import { archivedCopyOf, findRun } from "./find.js";

/** Makes every copy of a run, whose lock the caller holds, the same as `furthest`. Gives those to write to. */
export function mendRun(layout: Layout, furthest: RunFiles): Copies {
  const kept = layout.writableKept();
  if (layout.isArchived(furthest)) {
    if (kept?.active(furthest.runId).exists()) forget(kept, furthest);
    return [furthest];
  }
  const inTree = layout.active(furthest.runId);
  const copies: Copies = kept ? [kept.active(furthest.runId), inTree] : [inTree];
  if (!furthest.exists()) return copies;
  despiteCleaning(() => {
    const archived = archivedCopyOf(layout, furthest);
    for (const copy of copies) {
      if (copy.journal !== furthest.journal) copyRun(furthest, copy, { sync: copy === copies[0] });
    }
    // A blob or a log may be left in any of them.
    for (const from of [layout.kept?.active(furthest.runId), inTree, archived]) {
      for (const to of copies) {
        if (!from || from.folder === to.folder) continue;
        copyBlobs(from, to, { sync: to === copies[0] });
        linkLogs(from, to);
      }
    }
    if (archived) removeRun(archived);
  });
  return copies;
}

/**
 * Keeps the runs that came by git or from an earlier release, before a step can clean them away, and lets go of those
 * that such a release has ended. It takes no lock, which could get a resume of theirs refused. Gives how many it saw.
 */
export function keepOtherRuns(layout: Layout, isHeld: (runId: string) => boolean): number {
  const kept = layout.writableKept();
  if (!kept) return 0;
  const [inTree, inKept] = [new Set(runIdsIn(layout.root)), new Set(runIdsIn(kept.root))];
  for (const runId of new Set([...inTree, ...inKept])) {
    if (inTree.has(runId) && inKept.has(runId)) continue;
    // One run that cannot be read must not keep another from starting.
    quietly(() => {
      const files = findRun(layout, runId);
      if (files?.parent === layout.root && !inKept.has(runId)) adopt(files, kept, isHeld);
      else if (files && layout.isArchived(files) && !isHeld(runId)) forget(kept, files);
    });
  }
  return inKept.size;
}

function adopt(files: RunFiles, kept: Place, isHeld: (runId: string) => boolean): void {
  if (startTimeOf(files) === undefined) return;
  const to = kept.active(files.runId);
  if (!existsSync(files.journal)) {
    copyWhole(files.snapshot, to.snapshot, { sync: true });
    return;
  }
  const draft = new RunFiles(temporaryName(join(kept.root, ".adopting")), files.runId);
  try {
    copyRun(files, draft, { sync: true });
    linkLogs(files, draft);
    // Without the link, a copy of a run that is still being written would soon be behind.
    if (!linkJournal(files, draft) && isHeld(files.runId)) return;
    // This fails if the run's own process has got there first.
    renameSync(draft.folder, to.folder);
    if (existsSync(draft.snapshot)) renameSync(draft.snapshot, to.snapshot);
    syncNames([to.folder]);
  } finally {
    rmSync(draft.parent, { recursive: true, force: true });
  }
}

/** Lets go of the kept copy of a run that is in the history. */
function forget(kept: Place, archived: RunFiles): void {
  const status = peekState(archived.snapshot)?.status ?? "completed";
  const startTime = startTimeOf(archived);
  if ((status === "completed" || status === "cancelled") && startTime !== undefined && !hasEndMark(kept, archived))
    markEnded(kept, archived.runId, startTime, { sync: true });
  removeRun(kept.active(archived.runId));
}
