import { join, relative, resolve } from "node:path";
import { CatalystError, type Host, type RunReport } from "@catalyst/definition";
import { findStep } from "../notes/find-step.js";
import { APPROVALS, isWithin, notesBy, SNAPSHOTS, WORKTREES } from "../notes/notes.js";
import type { Checkout, FileChange, Snapshot } from "../snapshots/checkout.js";
import { checkoutAt, isTop, ownCheckoutOf } from "../steps/folder.js";

export interface RunDiff {
  /** The top of the checkout that the paths start at, from the project's folder. */
  folder: string;
  files: FileChange[];
  patch: Uint8Array;
}

/** The files of one folder at two moments. Without `after`, the work is still going on. */
interface Span {
  folder: string;
  /** The checkout whose repository has the trees, where `folder` may be gone. */
  origin?: string;
  before: Snapshot;
  after?: Snapshot;
}

/** What a run, or one step of it, has changed. For a checkpoint, that is what it asked about. */
export async function diffOf(host: Host, report: RunReport, step?: string, { stat = false } = {}): Promise<RunDiff> {
  const path = step === undefined ? "" : findStep(report, step).path;
  const span = spanOf(report, path);
  const checkout = span && (await holderOf(host, report, span));
  if (!span || !checkout) {
    const guidance =
      "One is taken around an agent's step, a checkpoint, and a step with `rollback` or `worktree`, in a git repository.";
    throw new CatalystError(
      `There is no snapshot of the files around ${path ? `"${path}"` : `run ${report.runId}`}.`,
      "NoSnapshot",
      guidance,
    );
  }
  const [from, to] = [span.before.tree, (span.after ?? (await filesNow(host, report, span))).tree];
  if (!(await checkout.has(from)) || !(await checkout.has(to))) {
    const guidance = "Ask in the clone where the run was made. Only a shared run takes its snapshots along.";
    throw new CatalystError("This repository does not have the snapshots of that run.", "NoSnapshot", guidance);
  }
  return {
    folder: span.folder,
    files: await checkout.changes(from, to),
    patch: await checkout.patch(from, to, { stat }),
  };
}

function spanOf({ notes, steps }: RunReport, path: string): Span | undefined {
  const snapshots = notesBy(notes, SNAPSHOTS);
  const worktrees = notesBy(notes, WORKTREES);
  const approval = notesBy(notes, APPROVALS).find((note) => note.path === path);
  if (approval) {
    const start = [...worktrees, ...snapshots.filter((note) => note.path === ""), ...snapshots].find(
      ({ folder }) => folder === approval.folder,
    );
    return { ...start, folder: approval.folder, before: start?.before ?? approval.shown, after: approval.approved };
  }
  const own = [...worktrees, ...snapshots].find((note) => note.path === path);
  if (own) return own;

  // A flow or a child has changed what the steps within it have, in the folder of the first of them.
  const order = new Map(steps.map((one, index) => [one.path, index]));
  const inner = snapshots
    .filter((note) => isWithin(note.path, path))
    .sort((a, b) => (order.get(a.path) ?? 0) - (order.get(b.path) ?? 0));
  const [first] = inner;
  const last = snapshots.findLast((note) => inner.includes(note) && note.folder === first?.folder);
  return first && { ...first, after: last?.after };
}

async function holderOf(host: Host, { notes }: RunReport, { folder }: Span): Promise<Checkout | undefined> {
  let at = folder;
  while (!isTop(host, at)) {
    const origin = notesBy(notes, WORKTREES).find((note) => note.folder === at)?.origin;
    if (origin === undefined) return checkoutAt(host, ".");
    at = origin;
  }
  return checkoutAt(host, at);
}

/** The files of work that has not ended: as they are, or else as a checkpoint last saw them. */
export async function filesNow(host: Host, report: RunReport, { folder, before }: Span): Promise<Snapshot> {
  const isOver = report.status === "completed" || report.status === "cancelled";
  const checkout = isOver ? undefined : await ownCheckoutOf(host, folder);
  if (checkout) return checkout.take(report.runId, { since: before });
  const approval = notesBy(report.notes, APPROVALS).findLast((note) => note.folder === folder);
  return approval?.approved ?? approval?.shown ?? before;
}

/** For a step that lies within a worktree: its folder there, and the changes so far as text. */
export async function changesInWorktree(
  host: Host,
  report: RunReport,
  path: string,
): Promise<{ folder: string; patch: string } | undefined> {
  const around = notesBy(report.notes, WORKTREES).filter((note) => isWithin(path, note.path));
  const [innermost] = around.sort((a, b) => b.path.length - a.path.length);
  if (!innermost) return undefined;
  const { patch } = await diffOf(host, report, innermost.path);
  const outermost = around.at(-1) as typeof innermost;
  const depth = relative(resolve(host.root, outermost.origin), resolve(host.root, report.cwd ?? "."));
  return { folder: join(innermost.folder, depth), patch: Buffer.from(patch).toString() };
}
