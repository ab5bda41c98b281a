import { appendFileSync, existsSync } from "node:fs";
import { syncNames } from "../atomic-write.js";
import { quietly, textIfPresent } from "../disk.js";
import { readStartTime } from "../journal/reader.js";
import type { Place, RunFiles } from "../layout.js";
import { within } from "../paths.js";
import { readSnapshot } from "../snapshot.js";

/** A line for each run that has ended. None is ever removed, since git can bring back a copy of any age. */
const MARKS = "ended.txt";

/** The start time tells a run from another that is later given the same id. */
export function markEnded(kept: Place, runId: string, startTime: number, { sync }: { sync: boolean }): void {
  const file = within(kept.root, MARKS);
  const isNew = !existsSync(file);
  // The line break comes first, so that a line which a crash cut short spoils no other.
  appendFileSync(file, `\n${runId} ${startTime};`, { flush: sync });
  if (sync && isNew) syncNames([file]);
}

/** Whether these files are a copy of a run that has ended. */
export function hasEndMark(kept: Place, files: RunFiles): boolean {
  const marks = textIfPresent(within(kept.root, MARKS));
  if (!marks?.includes(`\n${files.runId} `)) return false;
  const startTime = startTimeOf(files);
  return startTime === undefined || marks.includes(`\n${files.runId} ${startTime};`);
}

/** Undefined where the files do not say. */
export function startTimeOf({ journal, snapshot }: RunFiles): number | undefined {
  const time = quietly(() => {
    if (existsSync(journal)) return readStartTime(journal);
    const saved = readSnapshot(snapshot);
    return saved?.derived === false ? Date.parse(saved.state.startTime) : undefined;
  });
  return Number.isNaN(time) ? undefined : time;
}
