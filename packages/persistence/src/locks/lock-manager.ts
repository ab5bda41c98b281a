import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CatalystError, invalidRunId, isRunId, type ResourceLocks, StateError } from "@catalyst/definition";
import { replaceFile } from "../atomic-write.js";
import { onDisk, quietly, textIfPresent } from "../disk.js";
import { Layout } from "../layout.js";
import { peekState } from "../snapshot.js";
import { isAlive, type Owner, thisProcess } from "./owner.js";
import { DEFAULT_TTL, holderOf, ProcessLock } from "./process-lock.js";

export interface LockManagerOptions {
  /** `.xe/runs` by default. */
  runsDir?: string;
  /** Milliseconds after which a silent holder on another machine counts as dead. A minute by default. */
  lockTtl?: number;
}

interface Claim {
  name: string;
  runId: string;
  since: string;
  /** For an id that is no run in this folder, the process whose life the claim shares. */
  process?: Owner;
}

/** Named locks. A run keeps its own while a process holds it, and after it was paused or stopped by a signal. */
export class LockManager implements ResourceLocks {
  readonly #layout: Layout;
  readonly #ttl: number;
  readonly #table: string;

  constructor({ runsDir = ".xe/runs", lockTtl = DEFAULT_TTL }: LockManagerOptions = {}) {
    this.#layout = new Layout(runsDir);
    this.#ttl = lockTtl;
    this.#table = join(this.#layout.locks, "resources.json");
  }

  async acquire(names: readonly string[], runId: string): Promise<void> {
    if (!isRunId(runId)) throw new CatalystError(...invalidRunId(runId));
    if (names.length === 0) return;
    await this.#update((claims) => {
      const live = claims.filter((claim) => this.#stands(claim));
      const rival = live.find((claim) => claim.runId !== runId && names.includes(claim.name));
      if (rival) throw resourceLocked(rival);
      const owner = thisProcess();
      const isRun = this.#isRunning(runId) || this.#layout.active(runId).exists();
      const added = [...new Set(names)].filter((name) => !live.some((claim) => claim.name === name));
      return [
        ...live,
        ...added.map((name) => ({ name, runId, since: owner.since, process: isRun ? undefined : owner })),
      ];
    });
  }

  async release(runId: string, names?: readonly string[]): Promise<void> {
    const freed = (claim: Claim): boolean => claim.runId === runId && (names?.includes(claim.name) ?? true);
    if (this.#read().some(freed)) await this.#update((claims) => claims.filter((claim) => !freed(claim)));
  }

  #isRunning(runId: string): boolean {
    return holderOf(this.#layout.runLock(runId), this.#ttl) !== undefined;
  }

  #stands({ runId, since, process }: Claim): boolean {
    // In this order: a run that pauses saves its snapshot before it gives up its lock.
    if (this.#isRunning(runId)) return true;
    const status = peekState(this.#layout.active(runId).snapshot)?.status;
    if (status === "paused" || status === "interrupted") return true;
    return process ? isAlive(process, Date.now() - Date.parse(since) < this.#ttl) : this.#isRunning(runId);
  }

  /** One file holds all claims, so that several are taken at once or not at all. */
  async #update(change: (claims: Claim[]) => Claim[]): Promise<void> {
    const attempt = (): boolean => {
      this.#layout.prepare();
      const lock = ProcessLock.take(join(this.#layout.locks, "resources.lock"), this.#ttl);
      if (!(lock instanceof ProcessLock)) return false;
      try {
        replaceFile(this.#table, `${JSON.stringify(change(this.#read()), undefined, 2)}\n`, { sync: true });
        return true;
      } finally {
        lock.release();
      }
    };
    while (!onDisk(`update ${this.#table}`, attempt)) await sleep(5 + Math.random() * 20);
  }

  #read(): Claim[] {
    const text = onDisk(`read ${this.#table}`, () => textIfPresent(this.#table)) ?? "[]";
    const claims: unknown = quietly(() => JSON.parse(text));
    if (Array.isArray(claims)) return claims as Claim[];
    const guidance = "Delete it while no run is going. Paused runs take their locks again when they resume.";
    throw new StateError(`${this.#table} is damaged.`, "StateCorrupted", guidance);
  }
}

function resourceLocked({ name, runId, since }: Claim): CatalystError {
  const error = new CatalystError(
    `The lock "${name}" is held by run ${runId}, since ${since}.`,
    "ResourceLocked",
    `Pass --wait-for-lock to wait for it, or end that run with "catalyst cancel ${runId}".`,
  );
  error.metadata = { lock: name, runId, since };
  return error;
}
