import { CatalystError } from "@catalyst/definition";

const MAX_SIZE = 64 * 1024 * 1024;
const MAX_DEPTH = 500;
/** A unit is about the work of copying one character. */
const MAX_WORK = 256 * 1024 * 1024;
const STEP_WORK = 32;
/** What an item of a list or a map adds to its size, besides its own. */
const ITEM_SIZE = 16;

export const MAX_ITEMS = MAX_SIZE / ITEM_SIZE;

interface Measure {
  size: number;
  depth: number;
}

/** Bounds the time and memory of one evaluation. It counts and reads no clock, so a replay stops at the same place. */
export class Budget {
  #work = 0;
  #measures: WeakMap<object, Measure> | undefined;

  step(count = 1): void {
    this.spend(count * STEP_WORK);
  }

  spend(work: number): void {
    this.#work += work;
    if (this.#work > MAX_WORK) throw exceeded("takes too many steps");
  }

  /** Pays for going through all of `value`. */
  read<T>(value: T): T {
    this.spend(this.sizeOf(value) / ITEM_SIZE);
    return value;
  }

  /** Pays for turning `value` into text or a number, which for a list means joining it. */
  convert<T>(value: T): T {
    if (typeof value !== "object" || value === null) return this.read(value);
    this.spend(this.sizeOf(value));
    return value;
  }

  /** Pays for a new value, and refuses one that is too large. */
  made<T>(value: T): T {
    this.allow(this.sizeOf(value));
    if (typeof value === "string") this.spend(value.length);
    else if (Array.isArray(value)) this.spend(value.length * 4);
    else if (typeof value === "object" && value !== null) this.spend(Object.keys(value).length * ITEM_SIZE);
    return value;
  }

  /** Refuses a size before anything of that size is made. */
  allow(size: number): void {
    if (size > MAX_SIZE) throw exceeded("makes a value of more than 64 MB");
  }

  allowItems(count: number): void {
    this.allow(count * ITEM_SIZE);
  }

  /** The size when written out: a list that holds another twice counts it twice. */
  sizeOf(value: unknown): number {
    if (typeof value === "string") return value.length;
    return typeof value === "object" && value !== null ? this.#measure(value, 0).size : 0;
  }

  #measure(value: object, level: number): Measure {
    this.#measures ??= new WeakMap();
    let measure = this.#measures.get(value);
    if (!measure && level <= MAX_DEPTH) {
      measure = { size: 0, depth: 1 };
      for (const item of Array.isArray(value) ? value : Object.entries(value).flat()) {
        measure.size += ITEM_SIZE + (typeof item === "string" ? item.length : 0);
        if (typeof item !== "object" || item === null) continue;
        const inner = this.#measure(item, level + 1);
        measure.size += inner.size;
        measure.depth = Math.max(measure.depth, inner.depth + 1);
      }
      this.#measures.set(value, measure);
    }
    if (!measure || measure.depth > MAX_DEPTH) throw exceeded(`meets a value nested more than ${MAX_DEPTH} deep`);
    return measure;
  }
}

function exceeded(what: string): CatalystError {
  return new CatalystError(`The expression ${what}.`, "ExpressionLimitExceeded", "Do this work in a `script` step.");
}
