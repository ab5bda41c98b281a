import { isRecord } from "@catalyst/definition/kit";
import type { StepOutcome } from "../outcomes/outcome.js";
import { isGate } from "../plan/plan.js";
import { identityOf, itemsOf, type Task } from "../run/frame.js";
import { placeOf, shownLabel } from "./place.js";
import { saysNo } from "./verdict.js";

/** Puts a flow's start on record. A flow that ends without nested steps or a wait needs no start. */
export function begin(task: Task): void {
  const { record, frame } = task;
  if (!record.start)
    frame.run.record(
      { type: "start", ...identityOf(task), config: frame.run.codec.encode(task.config, frame.trace) },
      record,
    );
  announceStart(task, false);
}

/** Tells listeners that a step is at work. The summary is authored text, and the label has values in it. */
export function announceStart(task: Task, effect: boolean): void {
  const { step, path, frame } = task;
  if (!frame.run.options.onEvent || task.announced) return;
  task.announced = true;
  const primary = isRecord(step.config) ? step.config[step.action?.primaryProperty ?? ""] : step.config;
  const summary = typeof primary === "string" ? frame.run.codec.mask(primary).trim().slice(0, 200) : undefined;
  frame.run.emit({
    type: "step-start",
    step: path,
    action: step.source.action,
    name: step.source.name,
    effect,
    ...(step.action?.quiet ? { quiet: true } : {}),
    summary,
    label: shownLabel(task),
    items: itemsOf(frame.round),
  });
}

export function announceEnd(task: Task, outcome: StepOutcome, began: number): void {
  const { step, path, record } = task;
  const { run, trace } = task.frame;
  const failure = "error" in outcome ? outcome.error : outcome.tolerated;
  const ended = outcome.status === "returned" ? "completed" : outcome.status === "break" ? "failed" : outcome.status;
  run.emit({
    type: "step-end",
    step: path,
    action: step.source.action,
    status:
      outcome.skipped || (record.skipped && !failure)
        ? "skipped"
        : isGate(step) && saysNo(step, outcome)
          ? "failed"
          : ended,
    milliseconds: run.parts.host.now() - began,
    ...(failure ? { error: run.shownError(failure, trace), place: placeOf(task) } : {}),
  });
}
