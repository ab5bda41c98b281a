import { type StepPlace, textOf } from "@catalyst/definition";
import { describeSubject, oneLine, subjectOf } from "../plan/label.js";
import type { PlanStep } from "../plan/plan.js";
import { type Frame, itemsOf, type Task } from "../run/frame.js";
import type { Variables } from "../values/scope.js";

/** A step's `label` over these variables, masked. */
export function evaluateLabel(
  { source, literal }: PlanStep,
  { run, trace: outer }: Frame,
  variables: Variables,
): string {
  const trace = new Set(literal ? outer : []);
  const label = literal ? source.label : run.parts.evaluator.value(source.label, run.reading(variables, trace));
  return oneLine(run.codec.mask(textOf(label), trace));
}

/** Whether a step's `label` is for each of its rounds, and not for itself. */
export function labelsRounds({ nested }: PlanStep): boolean {
  return nested.some(({ block }) => block.traits?.repeats);
}

/** What people see for a step. */
export function shownLabel({ step, frame, label, config }: Task): string {
  const own = label ?? step.source.name;
  if (own !== undefined) return String(own);
  return describeSubject(
    step.source.action,
    frame.run.codec.mask(subjectOf(step.action, config ?? step.config), frame.trace),
  );
}

export function placeOf(task: Task): StepPlace {
  const { plan, round } = task.frame;
  const line = task.step.literal ? undefined : plan.locate?.(task.step.address)?.line;
  return { label: shownLabel(task), file: plan.file, line, items: itemsOf(round) };
}
