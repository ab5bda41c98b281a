import { LONG_RUN } from "../journal/history.js";
import type { Run } from "../run/run.js";
import { sizeOf } from "../values/data.js";

/** A run that holds more than this is mostly values, which take as long to read from a summary as from the journal. */
const MOST_BYTES = 8_000_000;
const MOST_WAITS = 10_000;
/** A live run works this many times as long as its last summary took, before it makes another. */
const WORK_PER_SUMMARY = 20;

/** Has the store keep a summary of a long run, from which the next process begins. */
export class Summaries {
  #due = 0;

  constructor(private readonly run: Run) {}

  /** For a run that goes on. It bounds what there is to read after a crash. */
  saveIfDue(): void {
    if (this.run.parts.host.now() >= this.#due) this.save();
  }

  save(): void {
    const { history, writer, parts } = this.run;
    if (!writer.saveSummary || history.keepAll || history.count - history.summarized < LONG_RUN) return;
    // Open waits are no shorter in a summary, and packing very many would double the memory that they take.
    if (history.waitCount > MOST_WAITS) return;
    const began = parts.host.now();
    const summary = history.summary();
    try {
      if (sizeOf(summary, MOST_BYTES) <= MOST_BYTES) writer.saveSummary(summary);
    } catch {
      // The journal has it all, and whatever is wrong with the disk is reported when that is written.
    }
    history.summarized = history.count;
    const now = parts.host.now();
    this.#due = now + (now - began) * WORK_PER_SUMMARY;
  }
}
