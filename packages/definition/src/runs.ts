import type { AnswerOptions, ContinueOptions, ExecutionOptions, PlaybookSource, ResumeOptions } from "./run-options.js";
import type { ExecutionResult, RunReport } from "./run-report.js";
import type { PlaybookState } from "./state.js";
import type { RunWatch } from "./store.js";

/**
 * The one way to touch a run. A method that rejects has refused, and no step has run. A run that fails, pauses or is
 * interrupted resolves with that status.
 */
export interface Runs {
  run(playbook: PlaybookSource, inputs?: Record<string, unknown>, options?: ExecutionOptions): Promise<ExecutionResult>;
  /** Goes on after a pause, a failure, a crash or an edit. */
  resume(runId: string, options?: ResumeOptions): Promise<ExecutionResult>;
  /** Answers a wait, and goes on with the run. If another process holds the run, that one does. */
  answer(runId: string, options: AnswerOptions): Promise<ExecutionResult>;
  /** Stops a run for good: ends its steps, runs its `finally` blocks and frees its locks. */
  cancel(runId: string, options?: ContinueOptions): Promise<ExecutionResult>;
  status(runId: string): Promise<ExecutionResult>;
  /**
   * Every step of a run. `values: false` leaves out configs and values. With `brief`, a long run may give only its
   * latest steps and those that are open, failed or spent, without values, logs or notes.
   */
  report(runId: string, options?: { values?: boolean; brief?: boolean }): Promise<RunReport>;
  /** The unarchived runs and the newest `archived` others, newest first. A run that cannot be read has an `error`. */
  list(options?: { archived?: number }): Promise<PlaybookState[]>;
  /** Text that is quick to get, and differs whenever the report would. Undefined where only the report can tell. */
  revision?(runId: string): Promise<string | undefined>;
  /** Follows what `list` gives, at a cost that depends on what changes. Undefined where only `list` can tell. */
  watch?(options?: { archived?: number }): Promise<RunWatch<PlaybookState> | undefined>;
}

/** A layer around `inner`, which passes on whatever `own` leaves out. */
export function wrapRuns(inner: Runs, own: Partial<Runs>): Runs {
  return {
    run: (playbook, inputs, options) => inner.run(playbook, inputs, options),
    resume: (runId, options) => inner.resume(runId, options),
    answer: (runId, options) => inner.answer(runId, options),
    cancel: (runId, options) => inner.cancel(runId, options),
    status: (runId) => inner.status(runId),
    report: (runId, options) => inner.report(runId, options),
    list: (options) => inner.list(options),
    revision: async (runId) => inner.revision?.(runId),
    watch: async (options) => inner.watch?.(options),
    ...own,
  };
}
