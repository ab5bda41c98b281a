import { messageOf } from "@catalyst/definition/kit";

/** Work that is done at an interval, or sooner when asked, and never twice at once. */
export class Repeat {
  #timer: NodeJS.Timeout | undefined;
  #working: Promise<void> | undefined;
  #again = false;
  #stopped = false;
  #lastProblem: string | undefined;

  /** A problem that lasts is reported once. */
  constructor(
    private readonly interval: number,
    private readonly work: () => Promise<void> | void,
    private readonly onProblem: (message: string) => void,
  ) {}

  soon(): void {
    if (!this.#working && !this.#again) this.#after(0);
    this.#again = true;
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    clearTimeout(this.#timer);
    await this.#working;
  }

  #after(delay: number): void {
    clearTimeout(this.#timer);
    if (this.#stopped) return;
    this.#timer = setTimeout(() => {
      this.#again = false;
      this.#working = this.#once().finally(() => {
        this.#working = undefined;
        // On the clock's own beat, so that a schedule's second is met.
        this.#after(this.#again ? 0 : this.interval + 1 - (Date.now() % this.interval));
      });
    }, delay);
  }

  async #once(): Promise<void> {
    try {
      await this.work();
      this.#lastProblem = undefined;
    } catch (error) {
      if (messageOf(error) !== this.#lastProblem) this.onProblem(messageOf(error));
      this.#lastProblem = messageOf(error);
    }
  }
}
