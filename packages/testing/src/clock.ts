import type { Host } from "@catalyst/definition";

interface Timer {
  due: number;
  delay: number;
  callback(): void;
}

/** Time that passes only while the run has nothing to do but sleep. */
export class VirtualClock {
  readonly #timers = new Set<Timer>();
  /** The times at which something is known to wake. */
  readonly #wakes = new Set<number>();
  #events = 0;
  #working = 0;

  constructor(public now: number) {}

  /** Its random numbers repeat too, so that a backoff is the same in every run. */
  lend(host: Host): Host {
    return {
      ...host,
      now: () => this.now,
      random: () => 0.5,
      setTimer: (delay, callback) => this.#setTimer(delay, callback),
    };
  }

  /** Tells the clock that the run has moved, and perhaps that it sleeps until then. */
  notice(wake?: number): void {
    this.#events++;
    if (wake !== undefined) this.#wakes.add(wake);
  }

  sleep(delay: number, signal: AbortSignal): Promise<void> {
    this.notice(this.now + delay);
    return new Promise((resolve, reject) => {
      const cancel = this.#setTimer(delay, resolve);
      signal.addEventListener("abort", () => {
        cancel();
        reject(signal.reason);
      });
    });
  }

  /** Time stands still during real work. */
  async during<T>(work: Promise<T>): Promise<T> {
    this.#working++;
    return work.finally(() => {
      this.#working--;
      this.notice();
    });
  }

  /** Moves time on for as long as the walk needs it. */
  async drive<T>(walk: Promise<T>): Promise<T> {
    let ended = false;
    const result = walk.finally(() => {
      ended = true;
    });
    result.catch(() => {});
    // The engine has a timer that only arms itself again. Firing each beat would make a virtual hour take real minutes.
    const heartbeats = new Set<number>();
    while (!ended) {
      await this.#settle();
      const timers = [...this.#timers].sort((a, b) => a.due - b.due);
      const wakes = (timer: Timer): boolean => this.#wakes.has(timer.due);
      const next = timers.find((timer) => wakes(timer) || !heartbeats.has(timer.delay));
      if (ended || this.#working > 0 || !next || !timers.some(wakes)) {
        if (!ended) await new Promise((resolve) => setTimeout(resolve, 1));
        continue;
      }
      const events = this.#events;
      this.#timers.delete(next);
      this.now = Math.max(this.now, next.due);
      next.callback();
      await this.#settle();
      if (events === this.#events) heartbeats.add(next.delay);
    }
    return result;
  }

  async #settle(): Promise<void> {
    for (let quiet = 0, seen = this.#events; quiet < 10; seen = this.#events) {
      await new Promise(setImmediate);
      quiet = seen === this.#events ? quiet + 1 : 0;
    }
  }

  #setTimer(delay: number, callback: () => void): () => void {
    const timer = { due: this.now + delay, delay, callback };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  }
}
