import type { StopReason } from "../journal/events.js";
import { Roster } from "./roster.js";

/** Tells the steps under a flow to stop. With `leave`, effects in flight may finish; any other reason aborts them. */
export class Stop {
  reason: StopReason | undefined;
  #listeners: Roster<() => void> | undefined;
  readonly #detach: (() => void) | undefined;

  constructor(outer?: Stop) {
    this.reason = outer?.reason;
    this.#detach = outer?.listen(() => this.request(outer.reason as StopReason));
  }

  get aborts(): boolean {
    return this.reason !== undefined && this.reason !== "leave";
  }

  request(reason: StopReason): void {
    if (this.aborts || this.reason === reason) return;
    this.reason = reason;
    for (const listener of this.#listeners?.all() ?? []) listener();
  }

  /** Gives the function that ends the listening. */
  listen(listener: () => void): () => void {
    this.#listeners ??= new Roster();
    return this.#listeners.add(listener);
  }

  dispose(): void {
    this.#detach?.();
  }
}
