import type { Reopened } from "../journal/events.js";
import type { StepRecord } from "../journal/step-record.js";
import { choosesBlock } from "../plan/blocks.js";
import { GATES, OUTPUTS } from "../plan/plan.js";
import type { Run } from "./run.js";

export interface Reopening {
  event: Reopened;
  /** The effects that the discarded handlers ran, any of which may have undone earlier work. */
  handlerEffects: string[];
}

/**
 * Works out what trying failed steps again takes: they and whatever they blocked are opened, and the handlers that ran
 * because of them are forgotten. Nothing outside `top` is touched.
 */
export function planReopening(run: Run, origins: readonly string[], top = run.history.root): Reopening {
  const open = new Set<StepRecord>();
  const again = new Set<StepRecord>();
  const discard = new Set<StepRecord>();
  const handlerEffects: string[] = [];
  const causes = new Set(origins);

  for (const path of origins) {
    const origin = widen(run, run.history.at(path), top);
    if (origin.key === GATES || origin.key === OUTPUTS) discard.add(origin);
    else if (origin.path !== path) discard.add(origin);
    else if (!origin.finished && origin.parent) again.add(origin);
    for (const record of origin.lineage()) {
      if (!record.finished && !discard.has(record)) open.add(record);
      if (record === top) break;
    }
  }

  // A Set's loop also visits what is added to it on the way.
  for (const record of open) {
    for (const child of record.children?.values() ?? []) {
      if (open.has(child) || discard.has(child)) continue;
      const { handler, done } = child;
      if (handler && (handler.cause === "cancelled" || handler.cause.some((cause) => causes.has(cause)))) {
        discard.add(child);
        if (handler.effect) handlerEffects.push(handler.effect);
      } else if (child.key === GATES && again.has(record)) discard.add(child);
      else if (done ? done.status === "cancelled" : child.children && ended(record, top)) open.add(child);
    }
  }
  const paths = (records: Iterable<StepRecord>): string[] => Array.from(records, ({ path }) => path);
  const rest = [...open].filter((record) => !again.has(record));
  return { event: { type: "reopen", open: paths(rest), again: paths(again), discard: paths(discard) }, handlerEffects };
}

/** A `throw` alone under an `if` failed because of the condition, so that is what is tried again. */
function widen(run: Run, origin: StepRecord, top: StepRecord): StepRecord {
  let record = origin;
  while (
    run.throws(origin) &&
    record.parent &&
    choosesBlock(run.actionOf(record.parent)) &&
    record.parent !== top &&
    record.parent.children?.size === 1
  ) {
    record = record.parent;
  }
  return record;
}

/** Whether nothing under the record is running: it has ended, or is part of a step that has. */
function ended(record: StepRecord, top: StepRecord): boolean {
  return record === top || !record.live || (record.stops?.size ?? 0) > 0;
}
