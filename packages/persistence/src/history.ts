import { existsSync, readFileSync, renameSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { timeOfRunId } from "@catalyst/definition";
import { makeFolder, replaceFile, syncNames } from "./atomic-write.js";
import { filesIn, removeRun } from "./copies/copy.js";
import { markEnded } from "./copies/end-marks.js";
import { despiteCleaning, ifPresent, namesIn, onDisk, unless } from "./disk.js";
import { SUMMARY } from "./journal/summary.js";
import { type Layout, RunFiles, runIdsOf, writeIfAbsent } from "./layout.js";
import { within } from "./paths.js";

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
      writeIfAbsent(within(layout.history, ".gitignore"), "*\n");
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

/** Only the kept journal and its blobs were synced, so they take the place of their twins, and its summary goes along. Gives their new names. */
function moveSynced(kept: RunFiles, to: RunFiles, options: { sync: boolean }): string[] {
  const names = [
    ...filesIn(kept.blobs).map((name) => within("blobs", name)),
    ...[basename(kept.journal), SUMMARY].filter((name) => existsSync(within(kept.folder, name))),
  ];
  return names.map((name) => {
    const [source, target] = [within(kept.folder, name), within(to.folder, name)];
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

export function lastWritten({ snapshot, journal }: RunFiles): number {
  return (statSync(snapshot, { throwIfNoEntry: false }) ?? statSync(journal, { throwIfNoEntry: false }))?.mtimeMs ?? 0;
}
