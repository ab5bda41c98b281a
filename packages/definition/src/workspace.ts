import type { RunReport } from "./run-report.js";

/** The files that steps work on, and the remote that their clones share. Folders start at the project's. */
export interface Workspace {
  /** Whether the project is in a repository that has a commit and a remote named origin. */
  hasOrigin(): Promise<boolean>;
  /** Fetches a branch of origin, and says whether it has every commit of the checkout. */
  isWithin(branch: string): Promise<boolean>;
  /** The files that a checkout's own commits change, against a branch of origin as it was last fetched. */
  changedFrom(branch: string, folder: string): Promise<string[]>;
  /** What has changed in a folder since a time, committed or not, as a patch. Undefined where there is no git. */
  patchSince(time: number, folder: string): Promise<string | undefined>;
  /** For a step in a worktree of its own: that worktree, and what has been changed in it. */
  changesOf?(report: RunReport, step: string): Promise<{ folder: string; patch: string } | undefined>;
  /** Removes a run's worktree and its branch, or else says what would be lost. */
  removeWorktree(runId: string): Promise<string | undefined>;
  /** The unfinished runs on the remote as they are now, newest first. */
  sharedRuns(): Promise<RunReport[]>;
  /**
   * Changes a text file that all clones share. If another clone got there first, `edit` is called again with that
   * clone's result. It throws to change nothing.
   */
  editShared(name: string, message: string, edit: (text: string) => string): Promise<void>;
}
