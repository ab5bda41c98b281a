import { parseJson, stringifyJson } from "@catalyst/definition/kit";
import type { EngineEvent } from "@catalyst/engine";

const KEPT = 500;
const LONGEST_TEXT = 8000;
const REPLY_BYTES = 400_000;

export interface FeedState {
  events: EngineEvent[];
  /** How many came before those. */
  dropped: number;
}

/** The latest events of a run, for clients that show its progress. */
export class Feed {
  constructor(readonly state: FeedState = { events: [], dropped: 0 }) {}

  get length(): number {
    return this.state.dropped + this.state.events.length;
  }

  add(event: EngineEvent): void {
    const cut = (_key: string, value: unknown): unknown =>
      typeof value === "string" && value.length > LONGEST_TEXT + 1 ? `${value.slice(0, LONGEST_TEXT)}…` : value;
    this.state.events.push(parseJson(stringifyJson(event, cut)) as EngineEvent);
    if (this.state.events.length > 2 * KEPT) this.state.dropped += this.state.events.splice(0, KEPT).length;
  }

  /** The newest of the events from number `from` on, as many as fit a reply. */
  since(from: number): EngineEvent[] {
    const events = this.state.events.slice(Math.max(0, from - this.state.dropped));
    let size = 0;
    const tooMany = events.findLastIndex((event) => {
      size += stringifyJson(event).length;
      return size > REPLY_BYTES;
    });
    return events.slice(tooMany + 1);
  }
}
