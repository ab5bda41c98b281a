import { setTimeout as sleep } from "node:timers/promises";
import { CatalystError, type ExecutionResult, type Records, type Runs, wrapRuns } from "@catalyst/definition";
import { sha256 } from "../ids.js";
import type { RunIndex } from "../runs/run-index.js";
import { isQueued } from "../runs/summary.js";
import type { GitHubHooks } from "../services.js";
import { type Refusals, refusalOf } from "./refusals.js";
import type { Starts } from "./starts.js";

interface Parts {
  /** The payloads that have been acknowledged, and not yet been seen through. */
  inbox: Records;
  seen: Records;
  runs: Runs;
  index: RunIndex;
  starts: Starts;
  refusals: Refusals;
  signal: AbortSignal;
}

/** How long to wait before each further try, where GitHub itself could not be asked. */
const DELAYS = [2000, 30_000, 300_000, 1_800_000];
const PASSING = /Network|Timeout|Dns|RateLimit|Unavailable|ServerError|^State/;
const LOOK_EVERY = 250;

/**
 * GitHub sends nothing a second time by itself, and acting on an event takes calls to its API. So each event is kept
 * until all that it sets off has come to rest, and a server that dies before then leaves it to the next.
 */
export class GitHubEvents {
  readonly #handling = new Map<string, Promise<void>>();

  constructor(
    private readonly github: GitHubHooks,
    private readonly parts: Parts,
  ) {}

  /** Stores an event. Gives its key, or undefined if it has been delivered before. */
  keep(name: string, delivery: string, payload: object): string | undefined {
    const { inbox, seen } = this.parts;
    const key = `${name}.${sha256(delivery).slice(0, 32)}`;
    if (inbox.get(key) ?? seen.get(key)) return undefined;
    inbox.put(key, payload);
    return key;
  }

  /** Takes up the events that another process has stored. */
  sweep(): void {
    for (const key of this.parts.inbox.keys()) void this.handle(key);
  }

  /** Resolves once the event has a run on disk or going on, or needs none. The work goes on. */
  handle(key: string): Promise<void> {
    return new Promise((resolve) => {
      if (this.#handling.has(key)) return resolve();
      const handling = this.#seeThrough(key, resolve)
        .catch((error: unknown) => this.parts.signal.aborted || this.#refuse(key, "", error))
        .then(() => {
          this.#handling.delete(key);
          resolve();
        });
      this.#handling.set(key, handling);
    });
  }

  async ended(): Promise<void> {
    await Promise.all(this.#handling.values());
  }

  async #seeThrough(key: string, onStored: () => void): Promise<void> {
    const { inbox, seen, signal } = this.parts;
    const [name = "", id = ""] = key.split(".");
    const runs = this.#runs(onStored);
    for (let tries = 0; ; tries++) {
      const faults = await this.github
        .handle({ name, id, file: inbox.pathOf(key) }, runs, signal)
        .catch((error: unknown) => [{ subject: "", ...refusalOf(error) }]);
      if (signal.aborted) return;
      const delay = faults.some(({ code }) => PASSING.test(code)) ? DELAYS[tries] : undefined;
      if (delay === undefined) {
        for (const { subject, code, message } of faults) this.#refuse(key, subject, new CatalystError(message, code));
        // One that was refused may be delivered again, once the cause is put right.
        if (faults.length === 0) seen.put(key, Date.now());
        return inbox.remove(key);
      }
      onStored();
      await sleep(delay, undefined, { signal });
    }
  }

  /** A new run takes its turn in the queue, and the handler still gets its result. */
  #runs(onStored: () => void): Runs {
    const { runs, starts } = this.parts;
    const onEvent = (): void => onStored();
    return wrapRuns(runs, {
      run: async (playbook, inputs, options = {}) => {
        const { runId } = await starts.once(playbook, inputs, options);
        onStored();
        return this.#rested(runId);
      },
      resume: (runId, options) => runs.resume(runId, { ...options, onEvent }),
      answer: (runId, options) => runs.answer(runId, { ...options, onEvent }),
    });
  }

  async #rested(runId: string): Promise<ExecutionResult> {
    const { runs, index, signal } = this.parts;
    const moves = (run?: Pick<ExecutionResult, "status"> & { waiting?: ExecutionResult["waiting"] }): boolean =>
      run !== undefined && (run.status === "running" || run.status === "interrupted" || isQueued(run));
    for (; ; await sleep(LOOK_EVERY, undefined, { signal })) {
      const result = moves(index.get(runId)) ? undefined : await runs.status(runId);
      if (result && !moves(result)) return result;
    }
  }

  #refuse(key: string, playbook: string, error: unknown): void {
    const source = `GitHub's ${key.split(".")[0]}`;
    this.parts.refusals.record({ playbook: playbook || source, source, error });
  }
}
