import { CatalystError, DiagnosticsError, type InputParameter, type Outcome } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { checkPlan } from "../check/check.js";
import { planOf, recordPlan } from "../journal/plans.js";
import { compile } from "../plan/compile.js";
import { hashOf } from "../plan/hash.js";
import { valueAt } from "../plan/kinds.js";
import type { Plan, PlanFunction } from "../plan/plan.js";
import { resolveInputs } from "../values/inputs.js";
import { Scope } from "../values/scope.js";
import { holdsUnknown } from "../values/unknown.js";
import { runSteps } from "./block.js";
import { begin } from "./flow.js";
import type { Frame, Task } from "./frame.js";
import { playbookScope, runPlaybook } from "./playbook.js";

/** A function reads its caller's variables, and keeps its writes. */
export async function callFunction(task: Task, { inputs, steps }: PlanFunction, config: unknown): Promise<Outcome> {
  const { frame, scope, step, wanted } = task;
  const values = inputsFor(step.source.action, inputs, argumentsOf(config, inputs, step.source.action), frame);
  const depth = deeper(frame);
  begin(task);
  const locals = { ...withUnset(inputs, values), inputs: { ...(scope.get("inputs") as object), ...values } };
  const outcome = await runSteps(steps, { ...frame, depth }, new Scope(scope, locals), { keepValue: wanted });
  return outcome.status === "returned" || outcome.status === "completed"
    ? { status: "completed", value: outcome.value }
    : outcome;
}

/** A map names its inputs, and a list or a scalar gives them in order. */
export function argumentsOf(config: unknown, inputs: readonly InputParameter[], name: string): Record<string, unknown> {
  if (config === undefined || isRecord(config)) return config ?? {};
  const list = [config].flat();
  if (list.length > inputs.length) {
    const message = `The function "${name}" takes ${inputs.length} inputs, and is given ${list.length}.`;
    throw new CatalystError(message, "UnknownInput", "To pass a list as one input, use a map that names the input.");
  }
  return Object.fromEntries(list.map((value, at) => [inputs[at]?.name, value]));
}

/** A child playbook sees its inputs alone. */
export async function callPlaybook(task: Task, reference: string, given: Record<string, unknown>): Promise<Outcome> {
  const { record, frame: outer, step } = task;
  const { run } = outer;
  const depth = deeper(outer);
  const recorded = record.playbook && run.codec.decode(record.playbook.reference) === reference;
  const plan = recorded ? await run.during(planOf(run, record)) : await run.during(loadChild(outer, reference));
  const { name, inputs: declared = [], locks } = plan.playbook;

  run.secrets.fromEnvironment(plan.playbook.secrets);
  for (const input of record.start ? [] : declared) {
    if (input.secret) run.secrets.conceal(valueAt(step.config, ["inputs", input.name]) ?? input.default, task.scope);
  }
  const inputs = inputsFor(name, declared, given, outer);
  const call = hashOf([plan.file ?? name, inputs]);
  if (outer.callers.includes(call)) {
    const guidance = "Remove the call, or give it other inputs and a condition that ends the recursion.";
    throw new CatalystError(
      `The playbook "${name}" calls itself with the same inputs.`,
      "CircularPlaybookReference",
      guidance,
    );
  }

  begin(task);
  if (!recorded) {
    const discard = [...(record.children?.values() ?? [])].map(({ path }) => path);
    if (discard.length > 0) run.record({ type: "reopen", open: [], again: [], discard });
    recordPlan(run, record, plan, reference);
  }
  const scope = playbookScope(run, plan, inputs);
  const names = run.locks.namesOf(locks, scope);
  if (names.length > 0) await run.during(run.locks.take(names, () => run.frozen || outer.stop.reason !== undefined));
  const outcome = await runPlaybook({ ...outer, plan, depth, callers: [...outer.callers, call], inLoop: false }, scope);
  if (names.length > 0) await run.during(run.locks.release(names));
  return outcome;
}

/** An input that was not given is still a variable, so that using it is no error. */
export function withUnset(
  declared: readonly InputParameter[],
  values: Record<string, unknown>,
): Record<string, unknown> {
  return { ...Object.fromEntries(declared.map(({ name }) => [name, undefined])), ...values };
}

async function loadChild({ run, plan: parent, cwd }: Frame, reference: string): Promise<Plan> {
  const { loader, catalog } = run.parts;
  const loaded = await loader.load(reference, { from: parent.file, cwd });
  const known = run.checked.get(loaded);
  if (known) return known;
  const plan = compile(loaded, catalog.registry);
  const { diagnostics } = await checkPlan(run.parts, plan, loaded, { children: false });
  if (diagnostics.some(({ severity }) => severity === "error")) throw new DiagnosticsError(diagnostics);
  run.checked.set(loaded, plan);
  return plan;
}

function inputsFor(
  name: string,
  declared: readonly InputParameter[],
  given: Record<string, unknown>,
  { run }: Frame,
): Record<string, unknown> {
  const { values, problems } = resolveInputs(declared, given, run.parts.evaluator.validator);
  const unknown = run.parts.whatIf ? Object.entries(given).filter(([, value]) => holdsUnknown(value)) : [];
  Object.assign(values, Object.fromEntries(unknown));
  const problem = problems.find(({ input }) => !unknown.some(([name]) => name === input));
  if (problem) throw new CatalystError(`In the call of "${name}": ${problem.message}`, problem.code, problem.guidance);
  return values;
}

function deeper({ run, depth }: Frame): number {
  const { callDepth } = run.parts.limits;
  if (depth < callDepth) return depth + 1;
  throw new CatalystError(
    `Child playbooks and functions are nested past the limit of ${callDepth}.`,
    "MaxRecursionDepthExceeded",
    "Check that the recursion ends, or raise limits.callDepth in .xe/config.yaml.",
  );
}
