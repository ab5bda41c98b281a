import { isCatalystError, textOf } from "@catalyst/definition";
import type { Variables } from "../values/scope.js";
import type { Run } from "./run.js";

const RETRY_EVERY = 250;

/** The named locks of one run. A playbook and its children may name the same one. */
export class Locks {
  readonly #holds = new Map<string, number>();

  constructor(private readonly run: Run) {}

  /** A lock's name is written to disk, so a secret in it is masked. */
  namesOf(authored: readonly string[] | undefined, variables: Variables): string[] {
    const { parts, codec } = this.run;
    const trace = new Set<string>();
    const names = (authored ?? []).map((name) =>
      textOf(parts.evaluator.value(name, this.run.reading(variables, trace))),
    );
    // Masked as a value is, since a run with other secrets must come to the same name.
    return [...new Set(codec.display<string[]>(codec.encode(names, trace)))];
  }

  /** Throws `ResourceLocked`, unless the user asked to wait and `giveUp` stays false. */
  async take(names: readonly string[], giveUp: () => boolean): Promise<void> {
    const { parts, runId, options } = this.run;
    for (let told = false; names.length > 0; told = true) {
      try {
        await parts.store.locks.acquire(names, runId, parts.host);
        break;
      } catch (error) {
        if (!options.waitForLock || !isCatalystError(error) || error.code !== "ResourceLocked" || giveUp()) throw error;
        if (!told) this.run.emit({ type: "warning", message: `${error.message} Waiting for it.`, lock: true });
        await new Promise<void>((resolve) => parts.host.setTimer(RETRY_EVERY, resolve));
      }
    }
    for (const name of names) this.#holds.set(name, (this.#holds.get(name) ?? 0) + 1);
  }

  async release(names: readonly string[]): Promise<void> {
    for (const name of names) this.#holds.set(name, (this.#holds.get(name) ?? 1) - 1);
    const free = names.filter((name) => this.#holds.get(name) === 0);
    if (free.length > 0) await this.run.parts.store.locks.release(this.run.runId, free);
  }
}
