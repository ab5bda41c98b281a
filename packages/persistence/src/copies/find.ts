import { existsSync } from "node:fs";
import { CatalystError, isCatalystError, isRunId, StateError, timeOfRunId } from "@catalyst/definition";
import { despiteCleaning, onDisk, sizeOf } from "../disk.js";
import { continues, hasEndOf } from "../journal/compare.js";
import { findEnd } from "../journal/reader.js";
import { type Layout, RunFiles, runIdsIn } from "../layout.js";
import { within } from "../paths.js";
import { hasEndMark, startTimeOf } from "./end-marks.js";

/** In a kept run's folder, a hard link to the journal in the tree. */
export const LINKED = "linked.jsonl";

/**
 * The copy of a run that has gone furthest. It changes nothing. Throws `RunDiverged` if no copy continues all others,
 * and `RunEnded` if all that is left is an old copy of a run that has ended.
 */
export function findRun(layout: Layout, runId: string): RunFiles | undefined {
  if (!isRunId(runId)) return undefined;
  return onDisk(`look for run ${runId}`, () => despiteCleaning(() => furthestOf(layout, runId)));
}

/** The same, but throws `RunNotFound`. */
export function requireRun(layout: Layout, runId: string): RunFiles {
  const files = findRun(layout, runId);
  if (files) return files;
  throw new CatalystError(
    `There is no run ${JSON.stringify(runId)}.`,
    "RunNotFound",
    'List the runs with "catalyst runs".',
  );
}

/** The runs that are not archived. One whose copies are at odds has no `files`. */
export function activeRuns(layout: Layout): { runId: string; files?: RunFiles }[] {
  const ids = new Set(layout.places().flatMap(({ root }) => runIdsIn(root)));
  return [...ids].sort().flatMap((runId) => {
    try {
      const files = findRun(layout, runId);
      return files && !layout.isArchived(files) ? { runId, files } : [];
    } catch (error) {
      return isCatalystError(error) && error.code === "RunEnded" ? [] : { runId };
    }
  });
}

/** The copy in the history of the run that `files` are of, and not of another that had its id. */
export function archivedCopyOf(layout: Layout, files: RunFiles): RunFiles | undefined {
  const time = timeOfRunId(files.runId) ?? startTimeOf(files);
  const archived = time === undefined ? layout.findArchived(files.runId) : layout.archived(files.runId, time);
  if (!archived || !existsSync(archived.journal)) return undefined;
  const [ours, theirs] = [startTimeOf(files), startTimeOf(archived)];
  return ours === undefined || theirs === undefined || ours === theirs ? archived : undefined;
}

/** The copy in the tree, unless there is none, or git has brought it back from a run that has ended. */
export function copyInTree(layout: Layout, runId: string): RunFiles | undefined {
  const [files, { kept }] = [layout.active(runId), layout];
  if (!files.exists()) return undefined;
  if (!kept) return files;
  const twin = kept.active(runId);
  const isKept = existsSync(twin.journal) && startTimeOf(twin) === startTimeOf(files);
  return isKept || !hasEndMark(kept, files) ? files : undefined;
}

export function diverged(one: RunFiles, other: RunFiles): StateError {
  return new StateError(
    `Run ${one.runId} has two copies that went different ways: ${one.folder} and ${other.folder}.`,
    "RunDiverged",
    "Each has steps that the other lacks. See what they did, then delete the folder of the one to give up.",
  );
}

function furthestOf(layout: Layout, runId: string): RunFiles | undefined {
  // In this order, since a run is written to the kept place first, and leaves it last.
  const inTree = copyInTree(layout, runId);
  const twin = layout.kept?.active(runId);
  const kept = twin && existsSync(twin.journal) ? twin : undefined;
  const known = kept ?? inTree ?? (twin && isImported(twin) ? twin : undefined);
  if (!known) return layout.findArchived(runId) ?? refuseIfEnded(layout.active(runId));

  const copies = [archivedCopyOf(layout, known), kept, inTree, kept && linkedCopyOf(kept)].filter(
    (files): files is RunFiles => files !== undefined && existsSync(files.journal),
  );
  if (copies.length < 2) return copies[0] ?? known;
  const covers = (one: RunFiles, other: RunFiles): boolean =>
    one === other || (one === kept && hasEndOf(one.journal, other.journal)) || continues(one.journal, other.journal);
  const furthest = copies.find((one) => copies.every((other) => covers(one, other)));
  if (furthest) return furthest;
  // This throws if damage is the cause.
  for (const { journal } of copies) findEnd(journal);
  const [first] = copies as [RunFiles];
  throw diverged(first, copies.find((other) => !covers(first, other) && !covers(other, first)) ?? known);
}

/** A run of the original Catalyst has only its snapshot, which says so. */
function isImported(kept: RunFiles): boolean {
  return existsSync(kept.snapshot) && startTimeOf(kept) !== undefined;
}

/** A process that does not write to the kept place, such as one of an earlier release, still appends through the link. */
function linkedCopyOf(kept: RunFiles): RunFiles | undefined {
  const journal = within(kept.folder, LINKED);
  if ((sizeOf(journal) ?? 0) <= (sizeOf(kept.journal) ?? 0) || !continues(journal, kept.journal)) return undefined;
  // The kept snapshot is older than this journal, so it goes without one.
  return Object.assign(new RunFiles(kept.parent, kept.runId), { journal, snapshot: `${journal}.none` });
}

function refuseIfEnded(inTree: RunFiles): undefined {
  if (!inTree.exists()) return undefined;
  throw new StateError(
    `Run ${inTree.runId} has ended. ${inTree.folder} is a copy from before that, such as git brings back.`,
    "RunEnded",
    `Start a new run. The old copy, with ${inTree.snapshot}, can be deleted.`,
  );
}
