import { propertyOf } from "../plan/blocks.js";
import { kindsOf } from "../plan/kinds.js";
import type { Task } from "../run/frame.js";
import { checkedConfig } from "../values/checked-config.js";
import { durationOf } from "../values/evaluator.js";

/** Evaluates a step's config, and holds it to its action's schema. */
export function evaluateConfig(task: Task): unknown {
  const { step, frame, scope } = task;
  if (step.constant) return step.constant.config;
  const { run } = frame;
  const { evaluator } = run.parts;
  const { action } = step;
  const reading = run.reading(scope);
  const evaluated = step.literal ? step.config : evaluator.value(step.config, reading, kindsOf(action));

  const config = evaluator.holdsStandIn(evaluated)
    ? evaluated
    : checkedConfig(step.source.action, action, evaluated, step);
  if (frame.secret && action?.does?.sets) run.secrets.conceal(propertyOf(step, action.does.sets.value), scope);
  if (reading.dynamic || step.literal) task.config = config;
  // An effect is given a copy, so it cannot change this.
  else if (action && !action.flow) step.constant = { config };
  return config;
}

/** The step's `timeout`, where the engine is the one to enforce it. */
export function timeoutOf({ step, frame: { run }, scope }: Task): number | undefined {
  const { timeout } = step.source;
  if (timeout === undefined || step.ownTimeout) return undefined;
  return durationOf(run.parts.evaluator.value(timeout, { variables: scope }));
}
