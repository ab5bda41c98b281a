import { sizeOf } from "../values/data.js";
import type { RunEvent } from "./events.js";

/** As many as `catalyst status` lists. */
const LATEST_STEPS = 30;
/** With more events than this to keep, a brief report would save little, and keeping them would cost memory. */
const MOST_EVENTS = 10_000;
/** An effect with a larger config is labelled by its authored text. */
const CONFIG_BYTES = 10_000;

interface Place {
  /** Each with its number in the journal. */
  events: [number, RunEvent][];
  isStep?: boolean;
  /** It has ended, and not by a failure or a cancel. */
  isOver?: boolean;
  hasSpent?: boolean;
}

export interface PackedHighlights {
  places?: [string, Place][];
  partial: boolean;
}

/** The events, without their values, of the latest steps, of those that are open, failed or spent, and of all around them. */
export class Highlights {
  /** By path. Undefined once there are too many. */
  #places: Map<string, Place> | undefined = new Map();
  /** How many more events it takes before it lets go of old ones. */
  #room = 0;
  /** Whether it has let go of any. */
  partial = false;

  see(event: RunEvent, number: number): void {
    const places = this.#places;
    const kept = places && withoutValues(event);
    if (!kept) return;
    const path = "path" in kept ? kept.path : "";
    let place = places.get(path);
    if (!place && kept.type === "done" && kept.round && kept.status !== "skipped") return;
    if (!place) {
      place = { events: [] };
      places.set(path, place);
    }
    place.events.push([number, kept]);
    if (kept.type === "spend") place.hasSpent = true;
    if (kept.type === "start" || kept.type === "done") {
      place.isStep ||= kept.action !== undefined;
      place.isOver = kept.type === "done" && !["failed", "break", "cancelled"].includes(kept.status ?? "");
    }
    if (--this.#room < 0) this.#prune();
  }

  /** In the journal's order. */
  events(): RunEvent[] | undefined {
    const numbered = this.#places && [...this.#places.values()].flatMap(({ events }) => events);
    return numbered?.sort(([a], [b]) => a - b).map(([, event]) => event);
  }

  pack(): PackedHighlights {
    this.#prune();
    return { places: this.#places && [...this.#places], partial: this.partial };
  }

  unpack({ places, partial }: PackedHighlights): void {
    this.#places = places && new Map(places);
    this.partial = partial;
  }

  #prune(): void {
    const places = this.#places;
    if (!places) return;
    const around = new Set<string>();
    let [steps, events] = [0, 0];
    // A place comes after those around it, so from the end each is met once all within it are decided.
    for (const [path, place] of [...places].reverse()) {
      const isLatest = steps < LATEST_STEPS;
      if (place.isStep) steps++;
      if (isLatest || !place.isOver || place.hasSpent || around.has(path)) {
        events += place.events.length;
        for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1))
          around.add(path.slice(0, end));
      } else {
        places.delete(path);
        this.partial = true;
      }
    }
    this.#room = events + 200;
    if (events > MOST_EVENTS) this.#places = undefined;
  }
}

/** Undefined for an event that a brief report does not need. */
function withoutValues(event: RunEvent): RunEvent | undefined {
  switch (event.type) {
    case "start":
      return event.effect && sizeOf(event.config, CONFIG_BYTES) > CONFIG_BYTES
        ? { ...event, config: undefined }
        : event;
    case "done": {
      if (event.value === undefined && !event.writes && !event.logs) return event;
      const { type, path, at, action, site, name, label, status, error, round } = event;
      return { type, path, at, action, site, name, label, status, error, round };
    }
    case "result":
      return event.error && { type: "result", path: event.path, at: event.at, error: event.error };
    case "wait":
      return event.refusal ? event : undefined;
    case "block":
      return event.label === undefined ? undefined : event;
    case "playbook":
    case "retry":
    case "settle":
    case "answer":
    case "spend":
    case "reopen":
      return event;
    default:
      return undefined;
  }
}
