import type { RunHolder } from "@catalyst/definition";
import { despiteCleaning } from "../disk.js";
import type { Layout } from "../layout.js";
import { within } from "../paths.js";
import { holderOf, ProcessLock } from "./process-lock.js";

/**
 * One lock in both places. Nothing cleans away the one in the git folder. The one in the tree is for processes that do
 * not write there: those of an earlier release, and those in a sandbox.
 */
export class TwinLock {
  #locks: ProcessLock[] = [];

  private constructor(
    private readonly layout: Layout,
    private readonly name: string,
    private readonly ttl: number,
  ) {}

  /** The lock, or the live process that has it. */
  static take(layout: Layout, name: string, ttl: number): TwinLock | RunHolder {
    const lock = new TwinLock(layout, name, ttl);
    try {
      const rival = lock.takeMissing();
      if (rival) lock.release();
      return rival ?? lock;
    } catch (error) {
      lock.release();
      throw error;
    }
  }

  static holder(layout: Layout, name: string, ttl: number): RunHolder | undefined {
    for (const { locks } of layout.places()) {
      const holder = holderOf(within(locks, name), ttl);
      if (holder) return holder;
    }
    return undefined;
  }

  /** Whether it is still there in the safer place, or with `everywhere` in each. */
  isHeld({ everywhere }: { everywhere: boolean }): boolean {
    return everywhere ? this.#locks.every(({ held }) => held) : this.#locks[0]?.held === true;
  }

  /** Takes it wherever this process does not hold it. Gives the live process that stands in the way. */
  takeMissing(): RunHolder | undefined {
    const { layout, name, ttl } = this;
    const writable = layout.writablePlaces();
    const lost = this.#locks.filter(({ held }) => !held);
    for (const place of layout.places()) {
      const path = within(place.locks, name);
      if (this.#locks.some((lock) => lock.path === path && !lost.includes(lock))) continue;
      const taken = !writable.includes(place)
        ? holderOf(path, ttl)
        : despiteCleaning(() => {
            if (place === layout) layout.prepare();
            return ProcessLock.take(path, ttl);
          });
      if (taken instanceof ProcessLock) this.#locks.splice(place === layout ? this.#locks.length : 0, 0, taken);
      else if (taken) return taken;
    }
    for (const lock of lost) lock.release();
    this.#locks = this.#locks.filter((lock) => !lost.includes(lock));
    return undefined;
  }

  release(): void {
    for (const lock of this.#locks.toReversed()) lock.release();
  }
}
