import {
  type ContinueOptions,
  type ExecutionResult,
  type LoadedPlaybook,
  type Runs,
  type SessionOptions,
  wrapRuns,
} from "@catalyst/definition";
import { variableFor } from "@catalyst/definition/kit";
import type { ServeServices } from "../services.js";

type Inputs = Record<string, unknown>;

/** The runs that this process walks. It counts them, lends them its secrets, and stops them when it stops. */
export class Walks {
  /** The same runs, of which new ones wait for their turn. */
  readonly runs: Runs;
  /** Is called when a place may have become free. */
  onRoom: () => void = () => {};
  readonly #walks = new Set<{ ended: Promise<unknown>; waitsForLock: boolean }>();
  /** The secret inputs that runs were given here, which are on no disk. */
  readonly #secrets = new Map<string, Inputs>();

  /** `leads` says whether this process is the one that takes runs from the queue. */
  constructor(
    private readonly services: Pick<ServeServices, "runs" | "playbooks" | "env" | "log">,
    private readonly signal: AbortSignal,
    private readonly leads: () => boolean,
  ) {
    const { runs } = services;
    const goingOn = <T extends ContinueOptions>(runId: string, options: T): T => ({
      ...options,
      waitForLock: true,
      unlessLocked: true,
      askSecret: async (name) => (await this.#secretOf(runId, name)) ?? options.askSecret?.(name),
    });
    this.runs = wrapRuns(runs, {
      run: (...args) => this.#start(...args),
      resume: (runId, options = {}) => this.#walk(goingOn(runId, options), (own) => runs.resume(runId, own)),
      answer: (runId, options) => this.#walk(goingOn(runId, options), (own) => runs.answer(runId, own)),
      cancel: (runId, options = {}) => this.#walk(goingOn(runId, options), (own) => runs.cancel(runId, own)),
    });
  }

  /** A run that waits for a lock does not count, since the lock's holder may need its place. */
  get inFlight(): number {
    return [...this.#walks].filter(({ waitsForLock }) => !waitsForLock).length;
  }

  forget(runId: string): void {
    this.#secrets.delete(runId);
  }

  async ended(): Promise<void> {
    while (this.#walks.size > 0) await Promise.allSettled(Array.from(this.#walks, ({ ended }) => ended));
  }

  async #start(...[source, given = {}, options = {}]: Parameters<Runs["run"]>): Promise<ExecutionResult> {
    const { runs, playbooks } = this.services;
    const loaded =
      typeof source === "string"
        ? await playbooks.load(source)
        : (("playbook" in source ? source : { playbook: source }) as LoadedPlaybook);
    const [inputs, secrets]: [Inputs, Inputs] = [{ ...given }, {}];
    for (const { name, secret, default: fallback } of loaded.playbook.inputs ?? []) {
      if (secret && given[name] != null) secrets[name] = given[name];
      else if (secret && fallback == null && this.#fromEnvironment(name)) inputs[name] = this.#fromEnvironment(name);
    }
    const hasSecrets = Object.keys(secrets).length > 0;
    const remember = (runId: string): void => void (hasSecrets && this.#secrets.set(runId, secrets));
    // Another server, which would take the run from the queue, could not know those secrets.
    const result =
      hasSecrets && !this.leads()
        ? await this.#walk(options, (own) => runs.run(loaded, inputs, own))
        : await runs.run(loaded, inputs, { ...options, queued: true });
    remember(result.runId);
    return result;
  }

  #walk<T extends SessionOptions>(
    options: T,
    work: (options: T) => Promise<ExecutionResult>,
  ): Promise<ExecutionResult> {
    const walk = { ended: Promise.resolve<unknown>(undefined), waitsForLock: false };
    const onEvent: SessionOptions["onEvent"] = (event) => {
      if (event.type === "step-start") walk.waitsForLock = false;
      if (event.type === "warning" && event.lock) {
        walk.waitsForLock = true;
        this.onRoom();
      }
      options.onEvent?.(event);
    };
    this.#walks.add(walk);
    const ended = work({ ...options, onEvent, signal: this.signal }).finally(() => {
      this.#walks.delete(walk);
      this.onRoom();
    });
    walk.ended = ended;
    return ended.then((result) => {
      const { runId, status, error } = result;
      this.services.log(`Run ${runId} ${status}${error ? `. ${error.code}: ${error.message}` : "."}`);
      return result;
    });
  }

  async #secretOf(runId: string, name: string): Promise<string | undefined> {
    // The engine reads an input again from any value that it could be given at first.
    const given = this.#secrets.get(runId)?.[name] as string | undefined;
    if (given !== undefined) return given;
    // A secret step is asked for in the same way, and its name must not pick a variable.
    const { secretInputs = [] } = await this.services.runs.status(runId);
    return secretInputs.includes(name) ? this.#fromEnvironment(name) : undefined;
  }

  #fromEnvironment(input: string): string | undefined {
    return this.services.env[variableFor(input)] || undefined;
  }
}
