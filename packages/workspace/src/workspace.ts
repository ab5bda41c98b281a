import type { Runs, Workspace } from "@catalyst/definition";
import type { Git } from "./git/git.js";
import type { WorkspaceOptions } from "./options.js";

export interface GitWorkspace extends Workspace {
  /** Removes the worktrees of ended runs. `kept` says why one was left. */
  pruneWorktrees(runs: Pick<Runs, "status">): Promise<{ path: string; kept?: string }[]>;
}

/** The project's checkout. Each part loads when it is first used, since most runs need none. */
export function createWorkspace(options: WorkspaceOptions): GitWorkspace {
  const { host } = options;
  const git = async (folder?: string): Promise<Git> => new (await import("./git/git.js")).Git(host, folder);
  return {
    hasOrigin: async () => (await git()).hasOrigin(),
    isWithin: async (branch) => (await import("./git/changes.js")).isWithin(await git(), branch),
    changedFrom: async (branch, folder) => (await import("./git/changes.js")).changedFrom(await git(folder), branch),
    patchSince: async (time, folder) => (await import("./git/changes.js")).patchSince(await git(folder), time),
    removeWorktree: async (runId) => (await import("./worktrees/worktrees.js")).removeWorktree(host, runId),
    pruneWorktrees: async (runs) => (await import("./worktrees/worktrees.js")).pruneWorktrees(host, runs),
    sharedRuns: async () => (await import("./sharing/records.js")).sharedRuns(options),
    editShared: async (name, message, edit) =>
      (await import("./sharing/records.js")).editShared(options, name, message, edit),
  };
}
