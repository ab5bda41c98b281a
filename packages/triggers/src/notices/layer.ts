import { type ExecutionResult, type Runs, type SessionOptions, wrapRuns } from "@catalyst/definition";
import type { Notices } from "./notices.js";

const SWEEP_EVERY = 5000;

/** Has each call that leaves a run waiting, stopped or completed send its notice before it resolves. */
export function withNotices(runs: Runs, notices: Notices): Runs {
  let nextSweep = 0;

  async function noticing<T extends SessionOptions>(
    earlier: string | undefined,
    options: T,
    walk: (options: T) => Promise<ExecutionResult>,
  ): Promise<ExecutionResult> {
    const warn = (message: string): void => options.onEvent?.({ type: "warning", message });
    // That the run's last process was killed can be seen only until the run goes on.
    if (earlier !== undefined) await notices.sweep(warn, earlier);
    let send: (() => Promise<void>) | undefined;
    const onEvent: SessionOptions["onEvent"] = (event) => {
      if ("runId" in event && event.runId !== undefined) send ??= notices.expect(event.runId, warn);
      options.onEvent?.(event);
    };
    try {
      return await walk({ ...options, onEvent });
    } finally {
      await send?.();
      if (send && Date.now() >= nextSweep) {
        nextSweep = Date.now() + SWEEP_EVERY;
        await notices.sweep(warn);
      }
    }
  }

  return wrapRuns(runs, {
    run: (playbook, inputs, options = {}) => noticing(undefined, options, (own) => runs.run(playbook, inputs, own)),
    resume: (runId, options = {}) => noticing(runId, options, (own) => runs.resume(runId, own)),
    answer: (runId, options) => noticing(runId, options, (own) => runs.answer(runId, own)),
    cancel: (runId, options = {}) => noticing(undefined, options, (own) => runs.cancel(runId, own)),
  });
}
