import type { StepEnded } from "../journal/events.js";
import { shortened } from "../journal/growing.js";
import { traceOf } from "../journal/references.js";
import type { Finish, StepRecord } from "../journal/step-record.js";
import { CANCELLED, type StepOutcome } from "../outcomes/outcome.js";
import type { Frame } from "../run/frame.js";
import type { Run } from "../run/run.js";
import { type Scope, untraced } from "../values/scope.js";

/** Puts the end of a step or a round on record. A value that nothing can read is left out. */
export function recordDone(
  { run, trace }: Pick<Frame, "run" | "trace">,
  record: StepRecord,
  fields: Omit<StepEnded, "type">,
  outcome: StepOutcome,
  writes: ReadonlyMap<string, unknown> | undefined,
  valueWanted: boolean,
): void {
  const { codec } = run;
  const event: StepEnded = { type: "done", ...fields };
  const status = outcome.skipped ? "skipped" : outcome.status;
  const error = "error" in outcome ? outcome.error : outcome.tolerated;
  if (status !== "completed") event.status = status;
  if (error) event.error = codec.encodeFailure(error, trace);
  // An effect's value and writes are already on its result.
  if (!record.result) {
    if ("value" in outcome && (valueWanted || status === "returned")) event.value = codec.encode(outcome.value, trace);
    if ("value" in outcome) codec.remember(outcome.value, event.value);
    event.writes = codec.encodeWrites(writes);
  }
  const short = event.writes && run.history.longValues.size > 0 ? shortened(run.history.longValues, event) : undefined;
  for (const growth of short?.growths ?? []) run.record(growth);
  run.record(short?.event ?? event, record);
}

/** Hands the secrets in the value and the error of a record that has ended up to the step around it. */
export function handUp({ done }: StepRecord, { run, trace }: Frame, valueWanted: boolean): void {
  if (run.codec.texts.empty || !done) return;
  if (valueWanted || done.status === "returned") traceOf(done.value, trace);
  if (done.status === "failed" || done.status === "break") traceOf(done.error, trace);
}

/** The outcome of a step or a round that has ended, with its writes applied. */
export function replay({ codec }: Run, record: StepRecord, scope: Scope): StepOutcome {
  const { status, value: stored, error, writes } = record.done as Finish;
  if (writes) scope.merge(codec.decodeWrites(writes));
  const value = untraced(codec.decodeHeld(stored));
  if (status === "cancelled") return CANCELLED;
  if (status === "skipped") return { status: "completed", skipped: true, value: null };
  if (error && (status === "failed" || status === "break")) return { status, error: codec.decodeFailure(error), value };
  return { status: status === "returned" ? status : "completed", value };
}
