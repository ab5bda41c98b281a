import { existsSync, mkdirSync } from "node:fs";
import { rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { CatalystError, runIdAt } from "@catalyst/definition";
import type { ExecutionResult } from "@catalyst/engine";
import type { Catalyst } from "../catalyst.js";
import { gitOf } from "./checkout.js";
import { SharedRuns } from "./shared-runs.js";
import { addWorktree, removeWorktree, worktreeOf } from "./worktrees.js";

type Start = (place: { runId: string; cwd: string }) => Promise<ExecutionResult>;

/** Starts a run in a worktree of its own and, with `share`, keeps it on the remote. */
export async function startInWorktree(
  catalyst: Catalyst,
  options: { runId?: string; share?: boolean },
  start: Start,
): Promise<ExecutionResult> {
  // Before any folder is made.
  await gitOf(catalyst).run(["rev-parse", "--git-dir"]);
  const shared = options.share ? await SharedRuns.open(catalyst) : undefined;
  const runId = options.runId ?? unusedId(catalyst);
  const work = (): Promise<ExecutionResult> => inWorktree(catalyst, runId, start);
  return shared ? shared.hold(runId, { fresh: true }, work).finally(shared.branch.close) : work();
}

/** A run that is refused leaves no worktree behind. */
export async function inWorktree(catalyst: Catalyst, runId: string, start: Start): Promise<ExecutionResult> {
  if (!/^\w[\w.-]*$/.test(runId)) {
    throw new CatalystError(
      `"${runId}" cannot name a branch.`,
      "InvalidRunId",
      'With a worktree, use letters, digits and "_.-".',
    );
  }
  if (existsSync(join(catalyst.root, worktreeOf(runId), ".git"))) {
    throw new CatalystError(`There is already a worktree for run "${runId}".`, "RunIdTaken", "Choose another id.");
  }
  const cwd = await addWorktree(catalyst, runId).catch(async (error: unknown) => {
    // Only the empty folder that reserved the id.
    await rmdir(join(catalyst.root, worktreeOf(runId))).catch(() => {});
    throw error;
  });
  return start({ runId, cwd }).catch(async (error: unknown) => {
    await removeWorktree(catalyst, runId);
    throw error;
  });
}

/** An id of the usual form. Making its folder settles which of two processes gets it. */
function unusedId({ root }: Catalyst): string {
  for (let time = Date.now(); ; time++) {
    const runId = runIdAt(time);
    const folder = join(root, worktreeOf(runId));
    mkdirSync(dirname(folder), { recursive: true });
    try {
      mkdirSync(folder);
      return runId;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
}
