import { existsSync, mkdirSync } from "node:fs";
import { rmdir } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { CatalystError, type ExecutionOptions, type ExecutionResult, type Host, runIdAt } from "@catalyst/definition";
import { Git } from "../git/git.js";
import type { WorktreeSettings } from "../snapshots/types.js";
import { addWorktree, fillWorktree, removeWorktree, setUpWorktree, worktreeOf } from "./worktrees.js";

/** Gives `start` the id that was asked for, or else one that no other process gets. */
export async function withRunId<T>(
  host: Host,
  given: string | undefined,
  start: (runId: string) => Promise<T>,
): Promise<T> {
  // Outside a repository this refuses, before any folder is made.
  await new Git(host).run(["rev-parse", "--git-dir"]);
  if (given !== undefined && !/^\w[\w.-]*$/.test(given))
    throw new CatalystError(
      `"${given}" cannot name a branch.`,
      "InvalidRunId",
      'With a worktree, use letters, digits and "_.-".',
    );
  const runId = given ?? reserveId(host);
  return start(runId).catch(async (error: unknown) => {
    // This removes only an empty folder, such as the one that reserved the id.
    await rmdir(join(host.root, worktreeOf(runId))).catch(() => {});
    throw error;
  });
}

/**
 * Starts a run in a worktree of its own. A run that is refused leaves none behind. `earlier` is where in its worktree the
 * run worked that this one repeats.
 */
export function startInWorktree(
  host: Host,
  options: Pick<ExecutionOptions, "runId" | "cwd" | "onEvent"> & { earlier?: string; settings?: WorktreeSettings },
  start: (place: { runId: string; cwd: string }) => Promise<ExecutionResult>,
): Promise<ExecutionResult> {
  return withRunId(host, options.runId, async (runId) => {
    if (existsSync(join(host.root, worktreeOf(runId), ".git")))
      throw new CatalystError(`There is already a worktree for run "${runId}".`, "RunIdTaken", "Choose another id.");
    const project = await addWorktree(host, runId);
    await fillWorktree(host, runId, (message) => options.onEvent?.({ type: "warning", message }));
    await setUpWorktree(host, runId, options.settings);
    const { cwd: given, earlier } = options;
    const cwd = posix.join(given === undefined && earlier ? worktreeOf(runId) : project, given ?? earlier ?? ".");
    return start({ runId, cwd }).catch(async (error: unknown) => {
      await removeWorktree(host, runId);
      throw error;
    });
  });
}

/** An id of the usual form. Making its folder settles which of two processes gets it. */
function reserveId({ root }: Host): string {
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
