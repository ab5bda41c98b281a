import type { Host, Masker, RunStore, Runs } from "@catalyst/definition";
import type { WorktreeSettings } from "./snapshots/types.js";

export interface WorkspaceOptions {
  host: Host;
  /** Where this clone keeps its runs. */
  store: RunStore;
  /** Reads the runs of another store, such as the one on the remote. */
  readRuns(store: RunStore): Pick<Runs, "list" | "report">;
  /** A masker that knows this machine's tokens and keys. Uncommitted files that hold one are never pushed. */
  knownSecrets(): Pick<Masker, "find">;
  /** For how many days an ended run stays on the remote. */
  keepDays: number;
  /** What a new worktree needs. */
  worktrees?: WorktreeSettings;
}
