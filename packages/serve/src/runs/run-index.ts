import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { PlaybookState, RunFinder, RunPage, RunQuery, RunSummary, Runs, RunWatch } from "@catalyst/definition";
import { pollingWatch } from "./polling-watch.js";
import { newestFirst, type Row, RunTable, rowOf } from "./run-table.js";
import { hasEnded, summaryOf } from "./summary.js";

/** How many of the runs that have ended can be found. Every unfinished one can. */
const ENDED_KEPT = 10_000;
const ENDED_POLLED = 500;

/** `state` is undefined for a run that is gone. `before` is undefined for one that is seen for the first time. */
export type RunListener = (runId: string, state: PlaybookState | undefined, before: RunSummary | undefined) => void;

/** A summary of each run, which follows what any process does. It is made from the runs, so a restart loses nothing. */
export class RunIndex implements RunFinder {
  readonly #rows = new Map<string, Row>();
  readonly #listeners: RunListener[] = [];
  #watch: RunWatch<PlaybookState> | undefined;
  #polls = false;
  #refreshing: Promise<void> | undefined;
  #table: RunTable | undefined;
  #ended = 0;

  constructor(private readonly runs: Runs) {}

  /** Whether the host can only be asked for its whole list, and may move runs on with no process of ours. */
  get polls(): boolean {
    return this.#polls;
  }

  onChange(listener: RunListener): void {
    this.#listeners.push(listener);
  }

  get(runId: string): RunSummary | undefined {
    return this.#rows.get(runId)?.summary;
  }

  async find(query: RunQuery): Promise<RunPage> {
    await this.refresh();
    this.#table ??= new RunTable(this.#sorted());
    return this.#table.find(query);
  }

  /** Takes in what has changed. */
  refresh(): Promise<void> {
    this.#refreshing ??= this.#takeChanges().finally(() => {
      this.#refreshing = undefined;
    });
    return this.#refreshing;
  }

  close(): void {
    this.#watch?.close();
  }

  async #takeChanges(): Promise<void> {
    this.#watch ??= await this.runs.watch?.({ archived: ENDED_KEPT });
    this.#polls ||= !this.#watch;
    this.#watch ??= pollingWatch(this.runs, ENDED_POLLED);
    for (;;) {
      const { changed, removed, more } = await this.#watch.next();
      for (const runId of removed) this.#set(runId, undefined);
      for (const state of changed) this.#set(state.runId, state);
      if (!more) break;
      await yieldToEventLoop();
    }
    if (this.#ended <= ENDED_KEPT * 1.1) return;
    const ended = this.#sorted().filter(({ summary }) => hasEnded(summary));
    for (const { summary } of ended.slice(ENDED_KEPT)) this.#set(summary.runId, undefined);
  }

  #set(runId: string, state: PlaybookState | undefined): void {
    const before = this.get(runId);
    if (state) this.#rows.set(runId, rowOf(summaryOf(state)));
    else this.#rows.delete(runId);
    this.#ended += Number(state !== undefined && hasEnded(state)) - Number(before !== undefined && hasEnded(before));
    this.#table = undefined;
    for (const listener of this.#listeners) listener(runId, state, before);
  }

  #sorted(): Row[] {
    return [...this.#rows.values()].sort(newestFirst);
  }
}
