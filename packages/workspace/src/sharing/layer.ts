import { type ContinueOptions, type ExecutionResult, isCatalystError, type Runs, wrapRuns } from "@catalyst/definition";
import type { WorkspaceOptions } from "../options.js";
import { hasEnded, markOf } from "./mark.js";
import type { Hold } from "./shared-runs.js";

const LOOK_EVERY = 50;
/** How long a process that has left a run may take to push it. */
const PATIENCE = 60_000;

type Work<T> = (options: T) => Promise<ExecutionResult>;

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
      const result = await (await import("./shared-runs.js")).whileClaimed(options, runs, hold, work);
      return hasEnded(result.status) ? result : { ...result, shared: true };
    } finally {
      busy.delete(hold.runId);
    }
  }

  async function needsClaim(runId: string, { share, takeOver }: ContinueOptions): Promise<boolean> {
    if (share || takeOver || busy.has(runId)) return true;
    // Nothing can change a run that has ended, so asking about it needs no network.
    return markOf(store.runFolder, runId) !== undefined && !hasEnded((await runs.status(runId)).status);
  }

  /** `afterStop` goes on with a run that `work` had opened, and that was stopped for want of the claim. */
  async function goOn<T extends ContinueOptions>(
    runId: string,
    given: T,
    work: Work<T>,
    afterStop: Work<ContinueOptions>,
  ): Promise<ExecutionResult> {
    const plain: T = { ...given, share: undefined, takeOver: undefined };
    if (!(await needsClaim(runId, given))) return work(plain);
    while (!(await store.holder(runId))) {
      if (!busy.has(runId))
        return claimed({ runId, takeOver: given.takeOver, onEvent: given.onEvent }, () => work(plain));
      // A server may be asked again while it still pushes the run's last pause.
      await pause();
    }
    const result = await throughHolder(plain, work);
    if (result?.status === "cancelled") await pushCancelled(runId, given);
    return result ?? goOn(runId, { ...given, precondition: undefined }, afterStop, afterStop);
  }

  /** A run with nothing to clean up is cancelled without a walk. If its holder had just left, nobody has pushed that. */
  async function pushCancelled(runId: string, { onEvent }: ContinueOptions): Promise<void> {
    for (const deadline = Date.now() + PATIENCE; ; await pause()) {
      if (busy.has(runId)) continue;
      try {
        await claimed({ runId, onEvent }, () => runs.status(runId));
        return;
      } catch (error) {
        const holderIsPushing = isCatalystError(error) && error.metadata?.inThisClone === true;
        if (!holderIsPushing || Date.now() > deadline) throw error;
      }
    }
  }

  const carryOn =
    (runId: string): Work<ContinueOptions> =>
    (rest) =>
      runs.resume(runId, { ...rest, retry: undefined, skip: undefined, from: undefined, unchanged: true });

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
    resume: (runId, given = {}) => goOn(runId, given, (rest) => runs.resume(runId, rest), carryOn(runId)),
    answer: (runId, given) => goOn(runId, given, (rest) => runs.answer(runId, rest), carryOn(runId)),
    cancel(runId, given = {}) {
      const cancel: Work<ContinueOptions> = (rest) => runs.cancel(runId, rest);
      return goOn(runId, given, cancel, cancel);
    },
  });
}

function pause(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, LOOK_EVERY));
}

/**
 * A live process here has the claim already, and takes answers as messages. If it leaves before it has read this one,
 * the run would go on here without a claim. It is then stopped before any step, and this gives undefined.
 */
async function throughHolder<T extends ContinueOptions>(
  options: T,
  work: Work<T>,
): Promise<ExecutionResult | undefined> {
  const unclaimed = new AbortController();
  const result = await work({
    ...options,
    signal: AbortSignal.any([unclaimed.signal, ...(options.signal ? [options.signal] : [])]),
    onEvent: (event) => (event.type === "run-start" ? unclaimed.abort() : options.onEvent?.(event)),
  });
  return unclaimed.signal.aborted ? undefined : result;
}
