import { CatalystError } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { kindsOf, visitConfig, withValueAt } from "../plan/kinds.js";
import type { PlanStep } from "../plan/plan.js";
import { coerce } from "../values/coerce.js";
import { configProblems } from "../values/config-problems.js";
import { durationOf } from "../values/evaluator.js";
import { holdsUnknown } from "../values/unknown.js";
import type { Task } from "./frame.js";

/** Evaluates a step's config, and holds it to its action's schema. */
export function evaluateConfig(task: Task): unknown {
  const { step, frame, scope } = task;
  if (step.constant) return step.constant.config;
  const { run } = frame;
  const { action } = step;
  const kinds = kindsOf(action);
  const reading = run.reading(scope);
  const evaluated = step.literal ? step.config : run.parts.evaluator.value(step.config, reading, kinds);

  const config = run.parts.whatIf && holdsUnknown(evaluated) ? evaluated : checkedConfig(step, evaluated);
  if (frame.secret && step.source.action === "var" && isRecord(step.config) && isRecord(config)) {
    run.secrets.conceal(step.config.value, scope);
  }
  if (reading.dynamic || step.literal) task.config = config;
  // An effect is given a copy, so it cannot change this.
  else if (action && !action.flow) step.constant = { config };
  return config;
}

/** Bends an evaluated config to its action's schema, and throws if it does not fit. */
export function checkedConfig(step: PlanStep, evaluated: unknown): unknown {
  const { action } = step;
  const kinds = kindsOf(action);
  // The schema describes code as the text that an author writes.
  let plain = evaluated;
  const restored: [at: readonly (string | number)[], value: unknown][] = [];
  if (kinds) {
    visitConfig(evaluated, kinds, (value, kind, at) => {
      if (kind === "duration" && step.literal) restored.push([at, durationOf(value)]);
      if (kind !== "code" || !isRecord(value) || !Array.isArray(value.parts)) return;
      plain = withValueAt(plain, at, "code");
      restored.push([at, value]);
    });
  }
  let config = coerce(plain, action?.configSchema, true);
  const [problem] = action ? configProblems(step.source.action, action, config) : [];
  if (problem) throw new CatalystError(problem.message, "InvalidConfig", problem.guidance);
  for (const [at, value] of restored) config = withValueAt(config, at, value);

  return config;
}

/** The step's `timeout`, where the engine is the one to enforce it. */
export function timeoutOf({ step, frame: { run }, scope }: Task): number | undefined {
  const { timeout } = step.source;
  if (timeout === undefined || step.ownTimeout) return undefined;
  return durationOf(run.parts.evaluator.value(timeout, { variables: scope }));
}

export function timedOut(limit: number): CatalystError {
  const guidance = "Raise its timeout if it needs longer, then resume the run.";
  return new CatalystError(`The step ran past its timeout of ${limit / 1000} s.`, "StepTimeout", guidance);
}
