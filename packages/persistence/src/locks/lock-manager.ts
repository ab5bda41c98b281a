import {
  CatalystError,
  type Host,
  invalidRunId,
  isCatalystError,
  isRunId,
  type ProcessIdentity,
  type ResourceLocks,
} from "@catalyst/definition";
import { findRun } from "../copies/find.js";
import { readEvents } from "../journal/reader.js";
import { Layout, type RunFiles } from "../layout.js";
import { peekState } from "../snapshot.js";
import { type Claim, dropClaims, updateClaims } from "./claims.js";
import { isAlive, thisProcess } from "./owner.js";
import { DEFAULT_TTL } from "./process-lock.js";
import { holderOfRun } from "./run-lock.js";

export interface LockManagerOptions {
  /** `.xe/runs` by default. */
  runsDir?: string;
  /** Milliseconds after which a silent holder on another machine counts as dead. A minute by default. */
  lockTtl?: number;
  /** With `false`, unfinished runs and their locks are not also kept in the git folder of the repository around them. */
  keepInGit?: boolean;
}

type Machine = Pick<Host, "isRunning">;

/** Why a claim still counts. `step` is one that has outlived the process of its run. */
type Standing = { by: "run" | "process" } | { by: "step"; step: string; pid: number };

/**
 * Named locks. A run keeps its own while a process holds it, after it was paused or stopped by a signal, and for as long
 * as a step outlives its killed process.
 */
export class LockManager implements ResourceLocks {
  readonly #layout: Layout;
  readonly #ttl: number;

  constructor({ runsDir = ".xe/runs", lockTtl = DEFAULT_TTL, keepInGit }: LockManagerOptions = {}) {
    this.#layout = new Layout(runsDir, { keepInGit });
    this.#ttl = lockTtl;
  }

  async acquire(names: readonly string[], runId: string, host?: Machine): Promise<void> {
    if (!isRunId(runId)) throw new CatalystError(...invalidRunId(runId));
    if (names.length === 0) return;
    await updateClaims(this.#layout, this.#ttl, (claims) => {
      const live = claims.filter((claim) => {
        const isWanted = names.includes(claim.name);
        // A caller who cannot ask about processes must not free the locks that it does not even want.
        if (!isWanted && !host) return true;
        const standing = this.#standingOf(claim, host);
        if (standing && isWanted && claim.runId !== runId) throw resourceLocked(claim, standing);
        return standing !== undefined;
      });
      const owner = thisProcess();
      const isRun = this.#isRunning(runId) || this.#layout.places().some((place) => place.active(runId).exists());
      const added = [...new Set(names)].filter((name) => !live.some((claim) => claim.name === name));
      return [
        ...live,
        ...added.map((name) => ({ name, runId, since: owner.since, process: isRun ? undefined : owner })),
      ];
    });
  }

  release(runId: string, names?: readonly string[]): Promise<void> {
    const isFreed = (claim: Claim): boolean => claim.runId === runId && (names?.includes(claim.name) ?? true);
    return dropClaims(this.#layout, this.#ttl, isFreed);
  }

  #isRunning(runId: string): boolean {
    return holderOfRun(this.#layout, runId, this.#ttl) !== undefined;
  }

  #standingOf({ runId, since, process }: Claim, host: Machine | undefined): Standing | undefined {
    // In this order: a run that pauses says so before it gives up its lock.
    if (this.#isRunning(runId)) return { by: "run" };
    const standing = this.#standingOfStopped(runId, host);
    if (standing) return standing;
    if (process) return isAlive(process, Date.now() - Date.parse(since) < this.#ttl) ? { by: "process" } : undefined;
    return this.#isRunning(runId) ? { by: "run" } : undefined;
  }

  #standingOfStopped(runId: string, host: Machine | undefined): Standing | undefined {
    try {
      const files = findRun(this.#layout, runId);
      if (!files || this.#layout.isArchived(files)) return undefined;
      if (keepsLocks(peekState(files.snapshot)?.status)) return { by: "run" };
      // A snapshot may be behind, or missing, so it cannot show that a lock is free.
      const { status, unfinished } = lastKnownOf(files);
      if (keepsLocks(status)) return { by: "run" };
      for (const [step, processes] of unfinished)
        for (const identity of processes)
          if (host?.isRunning?.(identity)) return { by: "step", step, pid: identity.pid };
      return undefined;
    } catch (error) {
      // A run that cannot be read may be one that is paused.
      return isCatalystError(error) && error.code === "RunEnded" ? undefined : { by: "run" };
    }
  }
}

function keepsLocks(status: string | undefined): boolean {
  return status === "paused" || status === "interrupted";
}

/** How the last process left the run, if it said, and the programs of the steps that have no result. */
function lastKnownOf(files: RunFiles): { status?: string; unfinished: Map<string, ProcessIdentity[]> } {
  const unfinished = new Map<string, ProcessIdentity[]>();
  let status: string | undefined;
  for (const event of readEvents(files)) {
    const {
      type,
      path = "",
      ...fields
    } = event as { type: string; path?: string; status?: string; process?: ProcessIdentity };
    if (type === "end" || type === "resume") status = fields.status;
    else if (type === "result") unfinished.delete(path);
    else if (type === "process" && fields.process)
      unfinished.set(path, [...(unfinished.get(path) ?? []), fields.process]);
  }
  return { status, unfinished };
}

function resourceLocked({ name, runId, since, process }: Claim, standing: Standing): CatalystError {
  let [message, toFree] = [
    `The lock "${name}" is held by run ${runId}, since ${since}.`,
    `end that run with "catalyst cancel ${runId}"`,
  ];
  if (standing.by === "process") toFree = `stop process ${process?.pid} on ${process?.host}, which took it`;
  if (standing.by === "step") {
    message += ` That run was killed, but its step "${standing.step}" is still running as process ${standing.pid}.`;
    toFree = `stop the step and free the lock with "catalyst cancel ${runId}"`;
  }
  const error = new CatalystError(message, "ResourceLocked", `Pass --wait-for-lock to wait for it, or ${toFree}.`);
  error.metadata = { lock: name, runId, since };
  return error;
}
