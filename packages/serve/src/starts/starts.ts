import { setTimeout as sleep } from "node:timers/promises";
import {
  CatalystError,
  type ExecutionOptions,
  isCatalystError,
  type PlaybookSource,
  type Records,
  type Runs,
  StateError,
} from "@catalyst/definition";

const LOOK_EVERY = 25;
/** How long another process may take to store a run whose id it has claimed. */
const PATIENCE = 5000;

/** Puts runs on disk, each id once. */
export class Starts {
  /** `seen` remembers ids for longer than the history may, which a step can clean away. */
  constructor(
    private readonly runs: Runs,
    private readonly seen: Records,
    private readonly onStart: () => void,
  ) {}

  isKnown(runId: string): boolean {
    return this.seen.get(runId) !== undefined;
  }

  /** Resolves once the run would survive a crash, whether this call or an earlier one has started it. */
  async once(
    playbook: PlaybookSource,
    inputs: Record<string, unknown> | undefined,
    options: ExecutionOptions,
  ): Promise<{ runId: string; duplicate: boolean }> {
    const { runId } = options;
    if (runId === undefined) return { runId: await this.#start(playbook, inputs, options), duplicate: false };
    for (const deadline = Date.now() + PATIENCE; !this.isKnown(runId); await sleep(LOOK_EVERY)) {
      const started = await this.#start(playbook, inputs, options).catch(unless("RunIdTaken"));
      // The id may be taken by a process that has stored nothing yet, and never will.
      if (started ?? (await this.runs.status(runId).catch(unless("RunNotFound")))) {
        this.seen.put(runId, Date.now(), { sync: false });
        return { runId, duplicate: started === undefined };
      }
      if (Date.now() > deadline) throw new CatalystError(`Another process is starting run ${runId}.`, "RunLocked");
    }
    return { runId, duplicate: true };
  }

  #start(...[playbook, inputs, options]: Parameters<Runs["run"]>): Promise<string> {
    return new Promise<string>((resolve, reject) => {
      this.runs
        .run(playbook, inputs, {
          ...options,
          // It is under way, or Temporal has it and waits for a worker.
          onEvent: (event) => "runId" in event && event.runId !== undefined && resolve(event.runId),
        })
        .then(({ runId, status, error }) => {
          if (status === "interrupted" && error) throw new StateError(error.message, error.code, error.guidance);
          resolve(runId);
        })
        .catch(reject);
    }).finally(this.onStart);
  }
}

function unless(code: string): (error: unknown) => undefined {
  return (error) => {
    if (isCatalystError(error) && error.code === code) return undefined;
    throw error;
  };
}
