import { type ContinueOptions, type ExecutionResult, type Runs, wrapRuns } from "@catalyst/definition";
import type { WorkspaceOptions } from "../options.js";
import { hasEnded, markOf } from "./mark.js";
import type { Hold } from "./shared-runs.js";

const LOOK_EVERY = 50;

/**
 * Gives `runs` the options `share` and `takeOver`, and claims a shared run whoever goes on with it. `runs` must have
 * worktrees, and keep its runs in the store. Git and its code load only for a shared run.
 */
export function withSharing(runs: Runs, options: WorkspaceOptions): Runs {
  const { host, store } = options;
  /** The runs that this layer is claiming, walking or pushing back. */
  const busy = new Set<string>();

  async function claimed(hold: Hold, work: () => Promise<ExecutionResult>): Promise<ExecutionResult> {
    busy.add(hold.runId);
    try {
      return await (await import("./shared-runs.js")).whileClaimed(options, runs, hold, work);
    } finally {
      busy.delete(hold.runId);
    }
  }

  async function needsClaim(runId: string, { share, takeOver }: ContinueOptions): Promise<boolean> {
    if (share || takeOver || busy.has(runId)) return true;
    // Nothing can change a run that has ended, so asking about it needs no network.
    return markOf(store.runFolder, runId) !== undefined && !hasEnded((await runs.status(runId)).status);
  }

  async function goOn<T extends ContinueOptions>(
    runId: string,
    given: T,
    work: (options: T) => Promise<ExecutionResult>,
  ): Promise<ExecutionResult> {
    const proceed = (): Promise<ExecutionResult> => work({ ...given, share: undefined, takeOver: undefined });
    if (!(await needsClaim(runId, given))) return proceed();
    // A live process here has the claim already, and takes answers as messages.
    while (!(await store.holder(runId))) {
      if (!busy.has(runId)) return claimed({ runId, takeOver: given.takeOver, onEvent: given.onEvent }, proceed);
      // A server may be asked again while it still pushes the run's last pause.
      await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY));
    }
    return proceed();
  }

  return wrapRuns(runs, {
    async run(playbook, inputs, { share, ...rest } = {}) {
      if (!share) return runs.run(playbook, inputs, rest);
      const { withRunId } = await import("../worktrees/start.js");
      return withRunId(host, rest.runId, (runId) =>
        claimed({ runId, fresh: true, onEvent: rest.onEvent }, () =>
          runs.run(playbook, inputs, { ...rest, runId, worktree: true }),
        ),
      );
    },
    resume: (runId, given = {}) => goOn(runId, given, (rest) => runs.resume(runId, rest)),
    answer: (runId, given) => goOn(runId, given, (rest) => runs.answer(runId, rest)),
    cancel: (runId, given = {}) => goOn(runId, given, (rest) => runs.cancel(runId, rest)),
  });
}
