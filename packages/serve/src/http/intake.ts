import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { DEFAULTS, type ServeSettings } from "../settings.js";
import { Rejection } from "./exchange.js";

/** How many seconds' worth of deliveries may wait for the disk. */
const BACKLOG = 4;
const BEHIND = 3;

/** Limits what hooks may ask of the server. Each hook has a rate of its own, so that a noisy one keeps no other out. */
export class Intake {
  readonly maxBytes: number;
  readonly #perSecond: number;
  readonly #maxQueued: number;
  readonly #buckets = new Map<string, { tokens: number; at: number }>();
  #lastTurn: Promise<unknown> = Promise.resolve();
  #backlog = 0;

  constructor(
    { hooks = {} }: ServeSettings,
    private readonly queued: () => number,
  ) {
    this.maxBytes = hooks.maxBytes ?? DEFAULTS.maxBytes;
    this.#perSecond = hooks.perSecond ?? DEFAULTS.perSecond;
    this.#maxQueued = hooks.maxQueued ?? DEFAULTS.maxQueued;
  }

  /** Whether deliveries are coming faster than they are stored. */
  get isBehind(): boolean {
    return this.#backlog > BEHIND;
  }

  /** Does the work for one delivery, or throws a 429. A hook may send a second's worth at once. */
  async admit<T>(hook: string, work: () => Promise<T>): Promise<T> {
    const [rate, now] = [this.#perSecond, performance.now()];
    const { tokens: left, at } = this.#buckets.get(hook) ?? { tokens: rate, at: now };
    const tokens = Math.min(rate, left + ((now - at) * rate) / 1000);
    if (tokens < 1) throw tooMany(`This hook takes ${rate} deliveries a second.`, 1);
    if (this.#backlog >= Math.max(rate, DEFAULTS.perSecond) * BACKLOG) throw tooMany("The server is behind.", 1);
    if (this.queued() >= this.#maxQueued) throw tooMany(`${this.#maxQueued} runs wait for their turn.`, 60);
    this.#buckets.set(hook, { tokens: tokens - 1, at: now });

    // Storing a run blocks, so the requests that have arrived meanwhile are judged between one run and the next.
    this.#backlog++;
    this.#lastTurn = this.#lastTurn.then(() => yieldToEventLoop());
    try {
      await this.#lastTurn;
      return await work();
    } finally {
      this.#backlog--;
    }
  }
}

function tooMany(message: string, seconds: number): Rejection {
  return new Rejection(429, "TooManyRequests", message, { "retry-after": String(seconds) });
}
