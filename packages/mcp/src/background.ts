import type { ExecutionResult } from "@catalyst/definition";
import type { McpServices, WalkOptions } from "./services.js";

/** The runs that this server walks. A call waits a short while for one, and then leaves it running. */
export class Background {
  readonly #stop = new AbortController();
  readonly #walks = new Map<string, Promise<ExecutionResult>>();

  constructor(private readonly runs: McpServices["engine"]) {}

  /** A refusal comes before the run starts, so it always reaches the caller. */
  async walk(start: (options: WalkOptions) => Promise<ExecutionResult>, seconds: number): Promise<ExecutionResult> {
    const first = await new Promise<ExecutionResult | string>((resolve, reject) => {
      const walk: Promise<ExecutionResult> = start({
        signal: this.#stop.signal,
        onEvent: ({ runId }) => {
          // The first event that names the run says that it is under way.
          if (runId === undefined) return;
          this.#walks.set(runId, walk);
          const forget = (): unknown => this.#walks.get(runId) === walk && this.#walks.delete(runId);
          walk.then(forget, forget);
          resolve(runId);
        },
      });
      walk.then(resolve, reject);
    });
    return typeof first === "string" ? this.status(first, seconds) : first;
  }

  /** The run's status, once it has stopped or `seconds` have passed. */
  async status(runId: string, seconds: number): Promise<ExecutionResult> {
    const walk = this.#walks.get(runId);
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<undefined>((resolve) => {
      timer = setTimeout(resolve, walk ? seconds * 1000 : 0, undefined);
    });
    const ended = await Promise.race([late, ...(walk ? [walk] : [])]).finally(() => clearTimeout(timer));
    return ended ?? this.runs.status(runId);
  }

  /** Interrupts every run, so that each can be resumed. */
  async stop(): Promise<void> {
    this.#stop.abort();
    await Promise.allSettled(this.#walks.values());
  }
}
