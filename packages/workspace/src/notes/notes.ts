import type { InterceptorNote } from "@catalyst/definition";
import type { Snapshot } from "../snapshots/checkout.js";

/** The names of the interceptors, and so of their notes in the journal. */
export const SNAPSHOTS = "snapshots";
export const WORKTREES = "worktrees";
export const APPROVALS = "approvals";
export const GATE_FILES = "gate-files";
export const RESTORE = "restore";

/** Every `folder` here is the top of a checkout, from the project's folder. */
export interface FilesNote {
  folder: string;
  before: Snapshot;
  /** As the last attempt left the files, before any rollback. */
  after?: Snapshot;
  /** Its gates, if they passed on `after`. */
  gates?: unknown;
  /** The rollback of the attempt with this number has begun. */
  rollback?: { attempt: number; done?: boolean; spared: string[] };
}

/** A change to a folder that is on record before it is made, so that a crash cannot leave half of it. */
export interface Application {
  from: string;
  to: string;
  done?: boolean;
}

export interface WorktreeNote {
  /** The worktree, and the checkout that it was made from. */
  folder: string;
  origin: string;
  before: Snapshot;
  after?: Snapshot;
  state: "making" | "ready" | "removed";
  completed?: boolean;
  /** Its changes are to be applied to `origin`. */
  merges?: boolean;
  /** The tree up to which they have been. */
  merged?: string;
  application?: Application;
  /** They clashed, so another attempt has to begin from the files as they are by then. */
  clashed?: boolean;
}

/** Of a loop whose rounds have worktrees. */
export interface RoundsNote {
  /** For each round whose changes are applied: up to which tree. */
  merged: Record<string, string>;
  application?: Application;
}

export interface PassedGates {
  step: string;
  gates: unknown;
}

export interface ApprovalNote {
  folder: string;
  /** The files when it last asked. */
  shown: Snapshot;
  /** The tree on which the gates before it had passed. */
  checked: string;
  refusals: number;
  approved?: Snapshot;
  /** The files that differ between `shown` and `approved`. */
  changed?: string[];
  /** The gates that ran again, and passed on `approved`. */
  rechecked?: PassedGates[];
}

/** The files before a playbook or a step, for a gate to go by. */
export interface Baseline {
  folder: string;
  before: Snapshot;
  /** When it was taken, in milliseconds since 1970. */
  at: number;
  /** The step's name. */
  name?: string;
}

/** Of a gate that chooses its files. */
export interface GateNote {
  folder: string;
  /** The tree whose new tests have failed on the files as they were before. */
  failedBefore?: string;
  /** The paths that `pristine` showed otherwise than they are. */
  differing?: string[];
}

export interface RestoreNote {
  folder: string;
  step: string;
  to: Snapshot;
  paths: string[];
  done?: boolean;
}

interface NotesByName {
  [SNAPSHOTS]: FilesNote;
  [WORKTREES]: WorktreeNote;
  [APPROVALS]: ApprovalNote;
  [GATE_FILES]: Partial<Baseline> & GateNote;
}

/** One interceptor's notes at a path and within it, the last written last. That of a loop with worktrees is left out. */
export function notesBy<TName extends keyof NotesByName>(
  notes: readonly InterceptorNote[] | undefined,
  name: TName,
  within = "",
): (NotesByName[TName] & { path: string })[] {
  return (notes ?? [])
    .filter(({ by, path, note }) => by === name && isWithin(path, within) && "folder" in (note as object))
    .map(({ path, note }) => ({ ...(note as NotesByName[TName]), path }));
}

/** What changed in a folder while a checkpoint waited is a person's doing, and no step's. */
export function changedByPeople(notes: readonly InterceptorNote[] | undefined, folder: string, within = ""): string[] {
  return notesBy(notes, APPROVALS, within).flatMap((note) => (note.folder === folder && note.changed) || []);
}

export function isWithin(path: string, outer: string): boolean {
  return outer === "" || `${path}/`.startsWith(`${outer}/`);
}

/** Names a few files, and counts the rest. */
export function listed(paths: readonly string[]): string {
  const named = paths.slice(0, 10).join(", ");
  return paths.length > 10 ? `${named} and ${paths.length - 10} more` : named;
}
