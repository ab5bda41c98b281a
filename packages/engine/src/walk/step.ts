import { isStateError, type Outcome, textOf } from "@catalyst/definition";
import type { StepEnded } from "../journal/events.js";
import { CANCELLED, failureOf, type StepOutcome } from "../outcomes/outcome.js";
import { isGate, type PlanStep } from "../plan/plan.js";
import { withBudget } from "../run/budget.js";
import { type Frame, identityOf, type Task } from "../run/frame.js";
import { announceEnd } from "../steps/announce.js";
import { handUp, recordDone, replay } from "../steps/done.js";
import { runEffect } from "../steps/effect.js";
import { withEnv } from "../steps/env.js";
import { interceptStep, isHooked } from "../steps/intercept.js";
import { evaluateLabel, labelsRounds, placeOf } from "../steps/place.js";
import { afterFailure, beforeAttempt, noteOf } from "../steps/policy.js";
import { withinGate } from "../steps/verdict.js";
import { gatheredWithinLimit } from "../values/data.js";
import { durationOf } from "../values/evaluator.js";
import { Scope } from "../values/scope.js";
import { runFlow } from "./flow.js";
import { runStepGates } from "./gates.js";
import { runPackedGates } from "./packed-gates.js";

const SKIPPED: StepOutcome = Object.freeze({ status: "completed", skipped: true, value: null });
const PATH = { kind: "path" } as const;

/** Runs a step through its retries and gates, or takes its outcome from the journal. Its writes go to `scope`. */
export async function runStep(step: PlanStep, outer: Frame, scope: Scope, valueWanted: boolean): Promise<StepOutcome> {
  const { run } = outer;
  const { name } = step.source;
  const pause = run.yieldToEventLoop();
  if (pause) await pause;
  const record = outer.record.child(step.key);
  let outcome: StepOutcome | "again";

  if (record.done) {
    outcome = replay(run, record, scope);
  } else if (outer.stop.reason && !record.start) {
    return CANCELLED;
  } else {
    const began = run.parts.host.now();
    const wanted = valueWanted || name !== undefined;
    const path = record.path;
    // A step of a code playbook is given plain values, which may hold any secret that its code has seen.
    const trace = new Set(step.literal ? outer.trace : undefined);
    let task: Task;
    do {
      task = { step, record, path, wanted, frame: { ...outer, record, trace }, scope: new Scope(scope) };
      const held = record.retryAt || record.waits ? await beforeAttempt(task) : undefined;
      outcome = held ?? (await attempt(task));
      if (outcome !== "again" && outcome.status === "failed" && !held) outcome = await afterFailure(task, outcome);
    } while (outcome === "again");
    if (wanted && !record.result) outcome = withinLimit(task, outcome);

    const fields: Omit<StepEnded, "type"> = record.start ? { path } : identityOf(task);
    if (outcome.status === "failed" && outcome.error.step === path) fields.place = placeOf(task);
    const logs = outcome.tolerated && noteOf(task, outcome.tolerated);
    recordDone(task.frame, record, logs ? { ...fields, logs } : fields, outcome, task.scope.writes, wanted);
    scope.merge(task.scope.writes);
    if (run.options.onEvent) announceEnd(task, outcome, began);
  }
  handUp(record, outer, valueWanted);
  if (name !== undefined && outcome.status !== "cancelled") {
    const value = "value" in outcome ? (outcome.value ?? null) : null;
    scope.set(name, run.codec.texts.empty ? value : run.codec.holdAs(value, record.done?.value));
  }
  return outcome;
}

async function attempt(task: Task): Promise<StepOutcome | "again"> {
  const { step, record, frame, scope } = task;
  const { run } = frame;
  const { when, cwd, secret, budget, queue, env, label, undoes, grace, interactive } = step.source;
  const { evaluator, host } = run.parts;
  try {
    if (when !== undefined && !record.start && !holds(task, when)) return SKIPPED;
    if (cwd !== undefined) {
      frame.cwd = host.files.resolve(
        frame.cwd,
        step.literal ? cwd : textOf(evaluator.value(cwd, run.reading(scope, frame.trace), PATH)),
      );
    }
    if (queue !== undefined) frame.queue = textOf(evaluator.value(queue, run.reading(scope))) || frame.queue;
    if (secret) frame.secret = true;
    if (undoes === false) frame.undoes = false;
    if (grace !== undefined) frame.grace = durationOf(evaluator.value(grace, run.reading(scope, frame.trace)));
    if (interactive !== undefined) frame.interactive = interactive;
    if (label !== undefined && !labelsRounds(step)) task.label = evaluateLabel(step, frame, scope);
    if (env) {
      if (step.action && !step.action.flow) task.gateEnv = frame.env;
      frame.env = withEnv(frame, env, scope, step);
    }
    if (budget) frame.budgets = withBudget(frame, budget, scope);
    if (isHooked(task, "step")) return await interceptStep("step", task, runPackedGates, runOrFail);
    const outcome = judged(task, await runAction(task));
    return isGated(step, outcome) ? await runStepGates(task, outcome) : outcome;
  } catch (error) {
    if (isStateError(error) || run.frozen) throw error;
    const fetching = host.files.fetchMissed?.();
    return fetching ? run.during(fetching).then(() => "again") : failedBy(task, error);
  }
}

/** An interceptor gets a step's own error as an outcome, like any other failure. */
async function runOrFail(task: Task): Promise<Outcome> {
  try {
    const outcome = judged(task, await runAction(task));
    return isGated(task.step, outcome) ? await runStepGates(task, outcome) : outcome;
  } catch (error) {
    if (isStateError(error) || task.frame.run.frozen) throw error;
    return failedBy(task, error);
  }
}

/** A condition's value is kept nowhere, so its secrets matter only if it fails. */
function holds({ frame, scope }: Task, condition: unknown): boolean {
  const { run } = frame;
  const trace = new Set<string>();
  try {
    return run.parts.evaluator.condition(condition, run.reading(scope, trace));
  } catch (error) {
    for (const id of trace) frame.trace.add(id);
    throw error;
  }
}

function withinLimit({ frame: { run }, path }: Task, outcome: StepOutcome): StepOutcome {
  if (!("value" in outcome)) return outcome;
  const value = gatheredWithinLimit(outcome.value, path);
  if (value === outcome.value) return outcome;
  run.warn(`The value of "${path}" is too large to keep, so using all of it is an error.`, path);
  return { ...outcome, value };
}

function judged(task: Task, outcome: Outcome): Outcome {
  return task.frame.inGate && !isGate(task.step) ? withinGate(task, outcome) : outcome;
}

function failedBy({ frame, path }: Task, thrown: unknown): Outcome {
  return { status: "failed", error: frame.run.secrets.scrub(failureOf(thrown, path), frame.trace) };
}

function runAction(task: Task): Promise<Outcome> {
  return isHooked(task, "action") ? interceptStep("action", task, runPackedGates, runOwnWork) : runOwnWork(task);
}

function runOwnWork(task: Task): Promise<Outcome> {
  const { action } = task.step;
  return action && !action.flow ? runEffect(task) : runFlow(task);
}

function isGated({ gates }: PlanStep, { status }: Outcome): boolean {
  return gates !== undefined && status !== "failed" && status !== "cancelled";
}
