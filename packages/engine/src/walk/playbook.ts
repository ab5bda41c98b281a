import { isStateError, type Outcome, textOf } from "@catalyst/definition";
import { PLAYBOOK_CLOCK } from "../journal/step-record.js";
import { handlerFor, runFinally, variablesAfter } from "../outcomes/handlers.js";
import { failed, failureOf } from "../outcomes/outcome.js";
import { readEnvFiles } from "../parts/environment.js";
import { type Block, isCodePlaybook, OUTPUTS, type Plan } from "../plan/plan.js";
import { withBudget } from "../run/budget.js";
import type { Frame } from "../run/frame.js";
import type { Run } from "../run/run.js";
import { startDeadline } from "../steps/deadline.js";
import { withEnv, withFiles } from "../steps/env.js";
import { interceptPlaybook } from "../steps/intercept.js";
import { durationOf } from "../values/evaluator.js";
import { withUnset } from "../values/inputs.js";
import { outputsOf } from "../values/outputs.js";
import { Scope } from "../values/scope.js";
import { runBlock, runSteps } from "./block.js";
import { runCode } from "./code-playbook.js";
import { runGates } from "./gates.js";

/** What a playbook's first step sees: its run, its secrets, and its inputs, which may be `Traced`. */
export function playbookScope(run: Run, { playbook, file }: Plan, inputs: Record<string, unknown>): Scope {
  const { codec, secrets, history, parts } = run;
  const startedAt = history.run?.imported?.startTime ?? new Date(history.run?.at ?? parts.host.now()).toISOString();
  return new Scope(undefined, {
    $run: { id: run.runId, startedAt, dir: run.artifacts, canSandbox: false, canSnapshot: false },
    $playbook: { dir: file === undefined ? parts.host.root : parts.host.files.resolve(file, "..") },
    inputs: codec.hold(codec.join(inputs), undefined),
    ...secrets.fromEnvironment(playbook.secrets, playbook.envFile),
    ...withUnset(playbook.inputs ?? [], inputs),
  });
}

/** Runs a playbook's steps, gates and handlers. If it completes, its value is its outputs. */
export function runPlaybook(frame: Frame, scope: Scope): Promise<Outcome> {
  return interceptPlaybook(frame, scope, () => runAllOf(frame, scope));
}

async function runAllOf(outer: Frame, scope: Scope): Promise<Outcome> {
  const { run, plan, record } = outer;
  const { playbook } = plan;
  const queue = textOf(run.parts.evaluator.value(playbook.queue, { variables: scope })) || outer.queue;
  const frame = { ...outer, queue, budgets: withBudget(outer, playbook.budget ?? {}, scope) };
  if (record.parent && playbook.envFile) {
    frame.env = withFiles(frame, readEnvFiles(run.parts.host, playbook.envFile));
    run.secrets.maskEnvironment(run.parts.catalog.tokenNames(), frame.env.values);
  }
  let limit: number | undefined;
  try {
    if (playbook.env) frame.env = withEnv(frame, playbook.env, scope);
    limit = durationOf(run.parts.evaluator.value(playbook.timeout, { variables: scope }));
  } catch (error) {
    if (isStateError(error)) throw error;
    return { status: "failed", error: run.secrets.scrub(failureOf(error, record.path), frame.trace) };
  }
  const flow: Parameters<typeof runFinally>[2] = {
    run: (key, block, options) =>
      runBlock(key, block as Block, frame, scope, {
        ...options,
        variables: run.codec.holdEach(options?.variables, () => frame.trace),
      }),
    warn: (message) => run.warn(message, undefined, frame.trace),
  };
  const withOutputs = (outcome: Outcome): Outcome => {
    if (outcome.status !== "completed" && outcome.status !== "returned") return outcome;
    try {
      const returned = outcome.status === "returned" ? outcome.value : undefined;
      const given =
        returned ??
        run.codec.join(Object.fromEntries(Object.keys(playbook.outputs ?? {}).map((name) => [name, scope.held(name)])));
      if (run.parts.evaluator.holdsStandIn(given))
        return { status: "completed", value: outputsOf(undefined, given, scope) };
      return { status: "completed", value: outputsOf(playbook.outputs, given, scope) };
    } catch (error) {
      if (isStateError(error)) throw error;
      return failed(error, record.path);
    }
  };

  const deadline = limit === undefined ? undefined : startDeadline(frame, record.child(PLAYBOOK_CLOCK), limit);
  const timed = deadline?.frame ?? frame;
  let outcome: Outcome;
  try {
    outcome = await (isCodePlaybook(playbook) ? runCode(playbook, timed, scope) : runSteps(plan.steps, timed, scope));
    if (plan.gates && (outcome.status === "completed" || outcome.status === "returned")) {
      const gates = await runGates(OUTPUTS, plan.gates, timed, new Scope(scope));
      if (gates.status !== "completed") outcome = gates;
    }
  } finally {
    deadline?.end();
  }
  outcome = withOutputs(deadline?.judge(outcome, record.path) ?? outcome);

  const handler = outcome.status === "failed" && handlerFor(outcome.error.code, plan.catch);
  if (handler) {
    const handled = await flow.run("catch", handler, { after: outcome, variables: variablesAfter(outcome) });
    if (handled.status === "returned") outcome = withOutputs(handled);
    else if (handled.status === "cancelled") outcome = handled;
    else if (handled.status === "failed" && run.throws(run.history.at(handled.error.step))) outcome = handled;
    else if (handled.status === "failed")
      flow.warn(`The step "${handled.error.step}" failed too: ${handled.error.message}`);
  }
  const last = await runFinally(plan.finally, outcome, flow);
  return last.status === "returned" ? withOutputs(last) : last;
}
