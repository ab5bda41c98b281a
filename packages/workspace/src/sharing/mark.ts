import { CatalystError, type RunFolder, type RunStatus, type RunStore } from "@catalyst/definition";

const NAME = "shared.json";

/** A worktree's state, as commits that another clone can fetch. */
export interface SavedFiles {
  branch?: string;
  head: string;
  /** A commit on top of `head` that has the files as they were. */
  snapshot: string;
  /** It had uncommitted files, which were left behind since they may hold a secret. */
  withheld?: boolean;
}

/** Kept with a run, it says that the run is shared, and how its worktree was left. */
export interface SharedMark {
  workspace?: SavedFiles;
  /** The remote may have snapshots of the run. */
  snapshots?: boolean;
}

export function markOf(folder: RunFolder | undefined, runId: string): SharedMark | undefined {
  const text = folder?.attachment(runId, NAME);
  return text === undefined ? undefined : JSON.parse(text);
}

export function setMark(folder: RunFolder, runId: string, mark: SharedMark): void {
  folder.attach(runId, NAME, JSON.stringify(mark));
}

export function hasEnded(status: RunStatus): boolean {
  return status === "completed" || status === "cancelled";
}

export function runFolderOf({ runFolder }: RunStore): RunFolder {
  if (runFolder) return runFolder;
  throw new CatalystError(
    "This store does not keep runs as files, so they cannot be shared.",
    "InvalidOption",
    "Leave out `share`, or use a FileRunStore.",
  );
}
