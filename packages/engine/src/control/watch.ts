/**
 * Follows whether the steps under a flow are at work or only wait. A fan-out item that only waits gives up its place,
 * and a timeout does not count that time.
 */
export class Watch {
  #working = 0;
  #waiting = 0;
  #idle = false;

  constructor(
    readonly outer: Watch | undefined,
    private readonly hooks: { changed(idle: boolean): void; beforeWork?(): Promise<void> | undefined },
  ) {}

  /** A short sleep counts as work. */
  workBegan(): void {
    this.#count(1, 0);
  }

  workEnded(): void {
    this.#count(-1, 0);
  }

  waitBegan(): void {
    this.#count(0, 1);
  }

  waitEnded(): void {
    this.#count(0, -1);
  }

  #count(working: number, waiting: number): void {
    if (this.outer) this.outer.#count(working, waiting);
    this.#working += working;
    this.#waiting += waiting;
    const idle = this.#working === 0 && this.#waiting > 0;
    if (idle === this.#idle) return;
    this.#idle = idle;
    this.hooks.changed(idle);
  }

  /** Takes back the places that were given up, outermost first, which is what keeps nested fan-outs from deadlock. */
  async beforeWork(): Promise<void> {
    await this.outer?.beforeWork();
    await this.hooks.beforeWork?.();
  }
}
