import { isStateError, type Outcome, textOf } from "@catalyst/definition";
import { handlerFor, runFinally, variablesAfter } from "../outcomes/handlers.js";
import { failed } from "../outcomes/outcome.js";
import { type Block, isCodePlaybook, OUTPUTS, type Plan } from "../plan/plan.js";
import { withBudget } from "../run/budget.js";
import type { Frame } from "../run/frame.js";
import type { Run } from "../run/run.js";
import { withUnset } from "../values/inputs.js";
import { outputsOf } from "../values/outputs.js";
import { Scope } from "../values/scope.js";
import { runBlock, runSteps } from "./block.js";
import { runCode } from "./code-playbook.js";
import { runGates } from "./gates.js";

/** What a playbook's first step sees: its secrets, and its inputs, which may be `Traced`. */
export function playbookScope({ codec, secrets }: Run, { playbook }: Plan, inputs: Record<string, unknown>): Scope {
  return new Scope(undefined, {
    inputs: codec.hold(codec.join(inputs), undefined),
    ...secrets.fromEnvironment(playbook.secrets),
    ...withUnset(playbook.inputs ?? [], inputs),
  });
}

/** Runs a playbook's steps, gates and handlers. If it completes, its value is its outputs. */
export async function runPlaybook(outer: Frame, scope: Scope): Promise<Outcome> {
  const { run, plan, record } = outer;
  const { playbook } = plan;
  const queue = textOf(run.parts.evaluator.value(playbook.queue, { variables: scope })) || outer.queue;
  const frame = { ...outer, queue, budgets: withBudget(outer, playbook.budget ?? {}, scope) };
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

  let outcome = await (isCodePlaybook(playbook) ? runCode(playbook, frame, scope) : runSteps(plan.steps, frame, scope));
  if (plan.gates && (outcome.status === "completed" || outcome.status === "returned")) {
    const gates = await runGates(OUTPUTS, plan.gates, frame, new Scope(scope));
    if (gates.status !== "completed") outcome = gates;
  }
  outcome = withOutputs(outcome);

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
