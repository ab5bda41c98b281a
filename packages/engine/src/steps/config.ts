import { propertyOf } from "../plan/blocks.js";
import { kindsOf } from "../plan/kinds.js";
import type { Task } from "../run/frame.js";
import { checkedConfig } from "../values/checked-config.js";
import { toData } from "../values/data.js";
import { durationOf } from "../values/evaluator.js";

/** Evaluates a step's config, and holds it to its action's schema. */
export function evaluateConfig(task: Task): unknown {
  const { step, frame, scope } = task;
  if (step.constant) return step.constant.config;
  const { run } = frame;
  const { evaluator } = run.parts;
  const { action } = step;
  const reading = run.reading(scope, frame.trace);
  let evaluated = step.literal ? step.config : evaluator.value(step.config, reading, kindsOf(action));

  if (frame.secret && action?.flow && concealValue(task)) evaluated = toData(evaluated);
  const config = evaluator.holdsStandIn(evaluated)
    ? evaluated
    : checkedConfig(step.source.action, action, evaluated, step);
  if (reading.dynamic || step.literal) task.config = config;
  // An effect is given a copy, so it cannot change this.
  else if (action && !action.flow) step.constant = { config };
  return config;
}

/**
 * Makes secret the value that a secret flow sets or returns, and says whether it has one. What was evaluated before that
 * must be copied, or the codec would remember it as open.
 */
function concealValue({ step, frame, scope }: Task): boolean {
  const { sets, ends } = step.action?.does ?? {};
  if (!sets && ends !== "returned") return false;
  if (!step.literal) frame.run.secrets.conceal(sets ? propertyOf(step, sets.value) : step.config, scope, frame.trace);
  return true;
}

/** The step's `timeout`, where the engine is the one to enforce it. */
export function timeoutOf({ step, frame: { run, trace }, scope }: Task): number | undefined {
  const { timeout } = step.source;
  if (timeout === undefined || step.ownTimeout) return undefined;
  return durationOf(run.parts.evaluator.value(timeout, run.reading(scope, trace)));
}
