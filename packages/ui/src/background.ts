import type { ExecutionResult, SessionOptions } from "@catalyst/definition";

/** The runs that this process walks for the page, which go on after their request has been answered. */
export class Background {
  readonly #stop = new AbortController();
  readonly #walks = new Set<Promise<unknown>>();

  /** `onProblem` hears what comes too late for the request: a warning, or a failure to save the run. */
  constructor(private readonly onProblem: (problem: unknown) => void) {}

  /** Settles as soon as the run is under way, or has been refused. */
  begin(walk: (options: SessionOptions) => Promise<ExecutionResult>): Promise<{ runId: string }> {
    return new Promise((resolve, reject) => {
      let begun = false;
      const onEvent: SessionOptions["onEvent"] = (event) => {
        if (event.type === "warning") this.onProblem(event);
        if (!("runId" in event) || event.runId === undefined) return;
        begun = true;
        resolve({ runId: event.runId });
      };
      const walking = walk({ signal: this.#stop.signal, onEvent }).then(
        ({ runId }) => resolve({ runId }),
        (error: unknown) => (begun ? this.onProblem(error) : reject(error)),
      );
      this.#walks.add(walking);
      void walking.finally(() => this.#walks.delete(walking));
    });
  }

  /** Interrupts every run, so that each can be resumed. */
  async stop(): Promise<void> {
    this.#stop.abort();
    await Promise.allSettled(this.#walks);
  }
}
