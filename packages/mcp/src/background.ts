import type { McpServices, RunResult, WalkOptions } from "./services.js";

/** The runs that this server walks. A call waits a short while for one, and then leaves it running. */
export class Background {
  readonly #stop = new AbortController();
  readonly #walks = new Map<string, Promise<RunResult>>();

  constructor(private readonly engine: McpServices["engine"]) {}

  /** A refusal comes before the run starts, so it always reaches the caller. */
  async walk(start: (options: WalkOptions) => Promise<RunResult>, seconds: number): Promise<RunResult> {
    const first = await new Promise<RunResult | string>((resolve, reject) => {
      const walk: Promise<RunResult> = start({
        signal: this.#stop.signal,
        onEvent: ({ type, runId }) => {
          if (type !== "run-start" || runId === undefined) return;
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
  async status(runId: string, seconds: number): Promise<RunResult> {
    const walk = this.#walks.get(runId);
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<undefined>((resolve) => {
      timer = setTimeout(resolve, walk ? seconds * 1000 : 0, undefined);
    });
    const ended = await Promise.race([late, ...(walk ? [walk] : [])]).finally(() => clearTimeout(timer));
    return ended ?? this.engine.status(runId);
  }

  /** Interrupts every run, so that each can be resumed. */
  async stop(): Promise<void> {
    this.#stop.abort();
    await Promise.allSettled(this.#walks.values());
  }
}
