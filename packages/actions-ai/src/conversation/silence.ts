import { CatalystError } from "@catalyst/definition";

export const DEFAULT_SILENCE = 300_000;
const LONGEST_TIMER = 2 ** 31 - 1;

/** Aborts its signal once the model has been silent for too long. */
export class Silence {
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly limit: number) {}

  restart(): void {
    this.stop();
    const expire = (): void => {
      const guidance = "Resume the run to try again, or raise inactivityTimeout.";
      const message = `The model sent nothing for ${this.limit / 1000} s.`;
      this.#controller.abort(new CatalystError(message, "AIPromptTimeout", guidance));
    };
    if (this.limit > 0) this.#timer = setTimeout(expire, Math.min(this.limit, LONGEST_TIMER));
  }

  stop(): void {
    clearTimeout(this.#timer);
  }
}
