/** A counted resource that is handed out in the order it was asked for. */
export class Slots {
  #taken = 0;
  #onEmpty: (() => void) | undefined;
  readonly #queue = new Set<() => void>();

  constructor(private limit: number) {}

  /** Gives a promise only if the caller has to wait. */
  take(): Promise<void> | undefined {
    if (this.#taken >= this.limit) return new Promise((resolve) => this.#queue.add(resolve));
    this.#taken++;
    return undefined;
  }

  release(): void {
    this.#taken--;
    this.#handOut();
  }

  /** Hands out no more, and calls back once all are returned. */
  close(onEmpty: () => void): void {
    this.limit = 0;
    this.#onEmpty = onEmpty;
    this.#handOut();
  }

  raise(limit: number): void {
    if (!this.#onEmpty) this.limit = Math.max(this.limit, limit);
    this.#handOut();
  }

  #handOut(): void {
    if (this.#taken === 0) this.#onEmpty?.();
    for (const resolve of this.#queue) {
      if (this.#taken >= this.limit) return;
      this.#queue.delete(resolve);
      this.#taken++;
      resolve();
    }
  }
}
