import { type JournalEvent, StateError, type StoredRun } from "@catalyst/definition";
import { upsertMemo } from "@temporalio/workflow";
import { HAS_SHELF, type Shelf } from "../protocol.js";
import { activitiesOn, answerOf } from "./activities.js";

export const SHELVED = "JournalShelved";

/**
 * One run's journal, in its workflow's memory. Temporal's replay brings it back, and the arguments of the next execution
 * carry it over. What a summary stands for goes on a shelf of files, so that a long run is no slower to carry.
 */
export class WorkflowJournal {
  /** This execution's events, as text, since the engine may change what it has appended. */
  #lines: string[] = [];
  /** The newest summary, and how many of the events that are not shelved it stands for. */
  #summary: { text: string; covers: number } | undefined;
  #files: string[];
  /** The events of those files, once something has needed them. */
  #fetched: JournalEvent[][] = [];

  constructor(
    /** The events between the shelf and this execution, one segment for each execution. */
    private earlier: JournalEvent[][],
    shelf?: Shelf,
  ) {
    this.#files = shelf?.files ?? [];
    this.#summary = shelf && { text: shelf.summary, covers: 0 };
  }

  append(event: JournalEvent): void {
    this.#lines.push(JSON.stringify(event));
  }

  saveSummary(data: unknown): void {
    const covers = this.earlier.reduce((sum, { length }) => sum + length, this.#lines.length);
    this.#summary = { text: JSON.stringify(data), covers };
  }

  /** All that is not shelved. A segment never changes, so it is stored only once. */
  segments(): JournalEvent[][] {
    return [...this.earlier, this.#lines.map((line) => JSON.parse(line) as JournalEvent)];
  }

  get files(): string[] {
    return this.#files;
  }

  /** What the next execution needs beside the segments. A summary of events that are not shelved is left behind. */
  get shelf(): Shelf | undefined {
    return this.#summary?.covers === 0 ? { files: this.#files, summary: this.#summary.text } : undefined;
  }

  get canShelve(): boolean {
    return (this.#summary?.covers ?? 0) > 0;
  }

  /** Moves the events that the summary stands for to a file. */
  async shelve(): Promise<void> {
    const count = this.#summary?.covers ?? 0;
    const events = this.segments().flat().slice(0, count);
    const file = await activitiesOn().shelve(events);
    // A command may have added events meanwhile, and a summary too.
    [this.earlier, this.#lines] = [[this.segments().flat().slice(count)], []];
    if (this.#summary) this.#summary.covers -= count;
    if (this.#fetched.length === this.#files.length) this.#fetched.push(events);
    this.#files = [...this.#files, file];
    upsertMemo({ [HAS_SHELF]: true });
  }

  /** Reads the shelf, after which `events` gives them all. */
  async fetch(): Promise<void> {
    for (let at = this.#fetched.length; at < this.#files.length; at = this.#fetched.length)
      this.#fetched[at] = await answerOf(activitiesOn().unshelve(this.#files[at] as string));
  }

  readonly events: StoredRun["events"] = () => {
    if (this.#fetched.length < this.#files.length)
      throw new StateError("The run's first events have not been fetched.", SHELVED, "Try again.");
    // The engine changes the run's first event as it folds, which must not reach a segment.
    return [...this.#fetched, ...this.segments()].flatMap((segment, at) =>
      at === 0 ? segment.map((event) => ({ ...event })) : segment,
    );
  };

  readonly summary: StoredRun["summary"] = () =>
    this.#summary && {
      data: JSON.parse(this.#summary.text),
      events: this.segments().flat().slice(this.#summary.covers),
    };
}
