import type {
  AnswerOptions,
  ContinueOptions,
  ExecutionOptions,
  ExecutionResult,
  PlaybookSource,
  PlaybookState,
  ResumeOptions,
  RunReport,
  Runs,
  RunWatch,
} from "@catalyst/definition";
import { type EngineOptions, PlaybookEngine } from "@catalyst/engine";

/** An engine whose runs go through layers, so that a program that holds it cannot go round them. */
export class ComposedEngine extends PlaybookEngine {
  readonly #runs: Runs;

  /** `compose` is given the engine's own runs, and gives what callers get. */
  constructor(options: EngineOptions, compose: (own: Runs) => Runs) {
    super(options);
    this.#runs = compose({
      run: (playbook, inputs, given) => super.run(playbook, inputs, given),
      resume: (runId, given) => super.resume(runId, given),
      answer: (runId, given) => super.answer(runId, given),
      cancel: (runId, given) => super.cancel(runId, given),
      status: (runId) => super.status(runId),
      report: (runId, given) => super.report(runId, given),
      list: (given) => super.list(given),
      revision: (runId) => super.revision(runId),
      watch: (given) => super.watch(given),
    });
  }

  override run(
    playbook: PlaybookSource,
    inputs?: Record<string, unknown>,
    options?: ExecutionOptions,
  ): Promise<ExecutionResult> {
    return this.#runs.run(playbook, inputs, options);
  }

  override resume(runId: string, options?: ResumeOptions): Promise<ExecutionResult> {
    return this.#runs.resume(runId, options);
  }

  override answer(runId: string, options: AnswerOptions): Promise<ExecutionResult> {
    return this.#runs.answer(runId, options);
  }

  override cancel(runId: string, options?: ContinueOptions): Promise<ExecutionResult> {
    return this.#runs.cancel(runId, options);
  }

  override status(runId: string): Promise<ExecutionResult> {
    return this.#runs.status(runId);
  }

  override report(runId: string, options?: { values?: boolean; brief?: boolean }): Promise<RunReport> {
    return this.#runs.report(runId, options);
  }

  override list(options?: { archived?: number }): Promise<PlaybookState[]> {
    return this.#runs.list(options);
  }

  override async revision(runId: string): Promise<string | undefined> {
    return this.#runs.revision?.(runId);
  }

  override async watch(options?: { archived?: number }): Promise<RunWatch<PlaybookState> | undefined> {
    return this.#runs.watch?.(options);
  }
}
