/** The files of a checkout at one moment. It is small, and goes into the journal as JSON. */
export interface Snapshot {
  tree: string;
  /** Null before the first commit. */
  head: string | null;
  /** Null on a detached HEAD. */
  branch: string | null;
  /** A blob that lists what was ignored, if anything was. */
  ignored?: string;
}

export interface FileChange {
  path: string;
  status: "added" | "modified" | "deleted";
  /** Lines. Null for a binary file. */
  additions: number | null;
  deletions: number | null;
}

export interface WorktreeSettings {
  /** Globs, from the project's folder, of ignored files that a new worktree needs. */
  copy?: string[];
  /** A shell command to run in a new worktree. */
  setup?: string;
}
