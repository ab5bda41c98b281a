import { lstatSync } from "node:fs";
import { join } from "node:path";
import {
  CatalystError,
  type Host,
  type Next,
  type Outcome,
  type PlaybookCall,
  type RunReport,
} from "@catalyst/definition";
import { findStep } from "../notes/find-step.js";
import {
  APPROVALS,
  changedByPeople,
  type FilesNote,
  isWithin,
  listed,
  notesBy,
  type RestoreNote,
  SNAPSHOTS,
  WORKTREES,
} from "../notes/notes.js";
import type { Checkout, Snapshot } from "../snapshots/checkout.js";
import { checkoutAt, commandToRedo } from "./folder.js";
import { putBack } from "./put-back.js";

/** Works out which files `--from` with `--restore` puts back. It changes none. */
export async function planRestore(host: Host, report: RunReport, from: string): Promise<RestoreNote> {
  const step = findStep(report, from);
  const start = startOf(report, step.path);
  const checkout = start && (await checkoutAt(host, start.folder));
  if (!start || !checkout || !(await checkout.has(start.before.tree))) {
    const others = notesBy(report.notes, SNAPSHOTS).flatMap(({ path }) => path || []);
    const choices =
      others.length > 0 ? `Those with one are ${listed(others)}.` : "Give it `rollback: true` to have one taken.";
    throw new CatalystError(
      `There is no snapshot of the files before "${step.path}".`,
      "NoSnapshot",
      `${choices} Without --restore, the files stay as they are.`,
    );
  }
  const { folder, before } = start;
  const elsewhere = notesBy(report.notes, WORKTREES).filter(
    (note) => note.folder !== folder && !isWithin(step.path, note.path),
  );
  const writers = report.steps.filter(
    ({ path, effect, onlyReads }) => effect && !onlyReads && !elsewhere.some((note) => isWithin(path, note.path)),
  );
  const position = new Map(report.steps.map(({ path }, index) => [path, index]));
  const isLater = (path: string): boolean => (position.get(path) ?? -1) >= (position.get(step.path) as number);
  const ownFolder = folderAt(report, step.path);
  const inFolder = writers.filter(({ path }) => folderAt(report, path) === ownFolder || isWithin(path, step.path));
  const overlaps = inFolder.some(
    (other) =>
      !isWithin(other.path, step.path) &&
      !isWithin(step.path, other.path) &&
      (isLater(other.path) ? other.startTime < (step.endTime ?? 0) : (other.endTime ?? 0) > step.startTime),
  );
  if (overlaps)
    throw new CatalystError(
      `Another step ran beside "${step.path}", in the same folder, and its work would be undone too.`,
      "SharedFolder",
      "Go back to the step around both, or leave out --restore.",
    );

  const now = await checkout.take(report.runId, { since: before });
  const known = notesBy(report.notes, SNAPSHOTS).filter(
    (note) => note.folder === folder && note.after && isLater(note.path),
  );
  const merges = notesBy(report.notes, WORKTREES).flatMap(
    ({ origin, path, application }) => (origin === folder && isLater(path) && application) || [],
  );
  const byRun = await pathsIn(checkout, [
    ...known.map((note) => ({ from: note.before.tree, to: (note.after as Snapshot).tree })),
    ...merges,
  ]);
  const byPeople = new Set(changedByPeople(report.notes, folder));
  // A plain command has no snapshot, so all that was changed while one may have run counts as its doing.
  const unseen = inFolder.filter(({ path }) => isLater(path) && !known.some((note) => isWithin(path, note.path)));
  const lastEnd = Math.max(...unseen.map(({ endTime }) => endTime ?? Number.POSITIVE_INFINITY));
  const mayBeTheirs = (path: string): boolean =>
    !byPeople.has(path) &&
    (lstatSync(join(checkout.top, path), { throwIfNoEntry: false })?.mtimeMs ?? 0) <= lastEnd + 1;
  const differing = (await checkout.changes(now.tree, before.tree)).map(({ path }) => path);
  return {
    folder,
    step: step.path,
    to: before,
    paths: differing.filter((path) => byRun.has(path) || mayBeTheirs(path)),
  };
}

/** The files as a step found them, in the folder that the steps around it work in. */
function startOf({ notes, steps }: RunReport, path: string): Pick<FilesNote, "folder" | "before"> | undefined {
  const worktree = notesBy(notes, WORKTREES).find((note) => note.path === path);
  if (worktree) return { folder: worktree.origin, before: worktree.before };
  const approval = notesBy(notes, APPROVALS).find((note) => note.path === path);
  if (approval) return { folder: approval.folder, before: approval.shown };
  const own = notesBy(notes, SNAPSHOTS).find((note) => note.path === path);
  return own ?? (steps[0]?.path === path ? notesBy(notes, SNAPSHOTS).find((note) => note.path === "") : undefined);
}

/** The worktree that a step lies within, or none. */
function folderAt({ notes }: RunReport, path: string): string | undefined {
  const around = notesBy(notes, WORKTREES).filter((note) => path.startsWith(`${note.path}/`));
  return around.sort((a, b) => b.path.length - a.path.length)[0]?.folder;
}

async function pathsIn(checkout: Checkout, changes: { from: string; to: string }[]): Promise<Set<string>> {
  const paths = new Set<string>();
  for (const { from, to } of changes) for (const { path } of await checkout.changes(from, to)) paths.add(path);
  return paths;
}

/** Carries out a plan that was recorded with the resume, before any step runs. A crash leaves it to the next resume. */
export async function restoreFirst(
  host: Host,
  call: PlaybookCall,
  next: Next<PlaybookCall, Outcome>,
): Promise<Outcome> {
  const plan = call.note as RestoreNote;
  const checkout = plan.done ? undefined : await checkoutAt(host, plan.folder);
  if (!checkout) return next(call);
  // This makes the plan survive a crash, before the first file changes.
  await call.recordNote(plan);
  const now = await checkout.take(call.runId, { since: plan.to });
  const { tree } = now;
  const paths = new Set(plan.paths);
  const spared = (await checkout.changes(tree, plan.to.tree)).flatMap(({ path }) => (paths.has(path) ? [] : path));
  await putBack(checkout, call, { now, before: plan.to, paths });
  if (paths.size > 0)
    call.warn(
      `Put back ${listed(plan.paths)} as before "${plan.step}". To get them as they were: ${commandToRedo(checkout, plan.to.tree, tree, spared)}`,
    );
  await call.recordNote({ ...plan, done: true });
  return next(call);
}
