import { type ActionRegistry, isCatalystError, type RunReport, type Runs, type Workspace } from "@catalyst/definition";
import type { Git } from "./git/git.js";
import type { WorkspaceOptions } from "./options.js";
import type { RunDiff } from "./reports/diff.js";
import type { Receipt } from "./reports/receipt.js";

export interface GitWorkspace extends Workspace {
  /** Removes the worktrees of ended runs. `kept` says why one was left. */
  pruneWorktrees(runs: Pick<Runs, "status" | "report">): Promise<{ path: string; kept?: string }[]>;
  /** What a run, or one step or item of it, has changed. With `stat`, the patch is a summary. */
  diff(report: RunReport, step?: string, options?: { stat?: boolean }): Promise<RunDiff>;
  /** `report` must have its values. */
  receipt(report: RunReport, actions: ActionRegistry): Promise<Receipt>;
  receiptAsMarkdown(receipt: Receipt): Promise<string>;
  /** Frees the snapshots of runs that are gone. */
  pruneSnapshots(runs: Pick<Runs, "status">): Promise<void>;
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
    pruneWorktrees: async (runs) => [
      ...(await (await import("./steps/tidy.js")).pruneStepWorktrees(host, runs)),
      ...(await (await import("./worktrees/worktrees.js")).pruneWorktrees(host, runs)),
    ],
    changesOf: async (report, step) => (await import("./reports/diff.js")).changesInWorktree(host, report, step),
    diff: async (report, step, how) => (await import("./reports/diff.js")).diffOf(host, report, step, how),
    receipt: async (report, actions) => (await import("./reports/receipt.js")).receiptOf(host, actions, report),
    receiptAsMarkdown: async (receipt) => (await import("./reports/receipt-markdown.js")).receiptAsMarkdown(receipt),
    async pruneSnapshots(runs) {
      const { releaseSnapshots } = await import("./snapshots/release.js");
      await releaseSnapshots(host, (runId) =>
        runs.status(runId).then(
          () => true,
          // A run that cannot be read is still there.
          (error: unknown) => !(isCatalystError(error) && error.code === "RunNotFound"),
        ),
      );
    },
    sharedRuns: async () => (await import("./sharing/records.js")).sharedRuns(options),
    editShared: async (name, message, edit) =>
      (await import("./sharing/records.js")).editShared(options, name, message, edit),
  };
}
