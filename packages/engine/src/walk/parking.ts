import type { Stop } from "../control/stop.js";
import type { Watch } from "../control/watch.js";
import type { WaitRecord } from "../journal/step-record.js";
import type { Frame, Task } from "../run/frame.js";

/** These flows do one thing at a time and keep nothing but what is on record, so a replay can stand in for them. */
const REPLAYABLE = new Set<string | undefined>(["checkpoint", "if", undefined]);

/**
 * The items of a parallel loop that only wait for an answer, where there are very many. Such an item's pending calls are
 * dropped, and it is walked again from its records when its wait ends, as it would be after a resume.
 */
export class Parking {
  readonly #items = new Map<WaitRecord, number>();
  readonly #listening: (() => void)[];

  /** `loop` is the frame of the loop, and `stop` that of its items. */
  constructor(
    private readonly loop: Frame,
    private readonly stop: Stop,
    private readonly walkAgain: (index: number) => void,
  ) {
    const wakeAll = (): void => {
      for (const wait of this.#items.keys()) this.wake(wait);
    };
    this.#listening = [stop.listen(wakeAll), loop.run.stop.listen(wakeAll)];
  }

  /** Takes the item in which the task waits, unless that has anything else alive. `watch` is the item's own. */
  take(index: number, watch: Watch, { frame, record }: Task, wait: WaitRecord): this | undefined {
    // A timeout or a branch in between has its own of these. What an interceptor holds, it has registered for release.
    if (frame.watch !== watch || frame.stop !== this.stop || frame.run.releases.length > 0) return undefined;
    for (let at = record; at !== this.loop.record; at = at.parent ?? this.loop.record)
      if (!REPLAYABLE.has(at.action)) return undefined;
    this.#items.set(wait, index);
    return this;
  }

  wake(wait: WaitRecord): void {
    const index = this.#items.get(wait) as number;
    this.#items.delete(wait);
    this.loop.run.waits.unpark(wait);
    this.loop.watch?.waitEnded();
    this.walkAgain(index);
  }

  dispose(): void {
    for (const stopListening of this.#listening) stopListening();
  }
}
