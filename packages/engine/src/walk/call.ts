import { CatalystError, DiagnosticsError, type InputParameter, type Outcome } from "@catalyst/definition";
import { checkPlan } from "../check/check.js";
import type { Trace } from "../masking/texts.js";
import { compile } from "../plan/compile.js";
import { hashOf } from "../plan/hash.js";
import { valueAt } from "../plan/kinds.js";
import type { Plan, PlanFunction } from "../plan/plan.js";
import type { Frame, Task } from "../run/frame.js";
import { planOf, recordPlan } from "../run/plans.js";
import { begin } from "../steps/announce.js";
import { toData } from "../values/data.js";
import { argumentsOf, resolveInputs, withUnset } from "../values/inputs.js";
import { Scope } from "../values/scope.js";
import { runSteps } from "./block.js";
import { playbookScope, runPlaybook } from "./playbook.js";

/** A function reads its caller's variables, and keeps its writes. */
export async function callFunction(task: Task, { inputs, steps }: PlanFunction, config: unknown): Promise<Outcome> {
  const { frame, scope, step, wanted } = task;
  const { codec } = frame.run;
  const values = inputsFor(step.source.action, inputs, argumentsOf(config, inputs, step.source.action), frame);
  const depth = deeper(frame);
  begin(task);
  const placeOf = (name: string): string | number =>
    Array.isArray(config) ? inputs.findIndex((input) => input.name === name) : name;
  const own = codec.holdEach(values, (name) => codec.traceAt(config, placeOf(name)) ?? frame.trace);
  const callers = scope.get("inputs") as Record<string, unknown>;
  const all = { ...codec.holdEach(callers, (name) => codec.traceAt(callers, name)), ...own };
  const locals = { ...withUnset(inputs, own), inputs: codec.hold(codec.join(all), undefined) };
  // Each input now has its own secrets, and only what the steps hand up belongs to the call's value.
  frame.trace.clear();
  const outcome = await runSteps(steps, { ...frame, depth }, new Scope(scope, locals), { keepValue: wanted });
  return outcome.status === "returned" || outcome.status === "completed"
    ? { status: "completed", value: outcome.value }
    : outcome;
}

/** A child playbook sees its inputs alone. */
export async function callPlaybook(task: Task, reference: string, given: Record<string, unknown>): Promise<Outcome> {
  const { record, frame: outer, step } = task;
  const { run } = outer;
  const depth = deeper(outer);
  const { plan, recorded } = await run.during(childOf(task, reference));
  const { name, inputs: declared = [], locks } = plan.playbook;

  run.secrets.fromEnvironment(plan.playbook.secrets, plan.playbook.envFile);
  const secret = record.start?.config === undefined ? declared.filter((input) => input.secret) : [];
  for (const input of secret) {
    const authored = valueAt(step.config, [step.action?.does?.calls?.inputs ?? "inputs", input.name]);
    run.secrets.conceal(authored ?? input.default, task.scope, outer.trace);
  }
  // The codec remembers the config itself as it was before those inputs became secret.
  if (secret.length > 0) task.config = toData(task.config);
  const traceFor = (input: string): Trace =>
    (!secret.some((one) => one.name === input) && run.codec.traceAt(given, input)) || outer.trace;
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
    // Without an earlier playbook, the records within are those that a retry has kept.
    const discard = record.playbook ? [...(record.children?.values() ?? [])].map(({ path }) => path) : [];
    if (discard.length > 0) run.record({ type: "reopen", open: [], again: [], discard });
    const trace = run.codec.traceAt(task.config, step.action?.does?.calls?.playbook ?? "name") ?? outer.trace;
    recordPlan(run, record, plan, reference, trace);
  }
  const scope = playbookScope(run, plan, run.codec.holdEach(inputs, traceFor));
  outer.trace.clear();
  const names = run.locks.namesOf(locks, scope);
  if (names.length > 0) await run.during(run.locks.take(names, () => run.frozen || outer.stop.reason !== undefined));
  const outcome = await runPlaybook(
    { ...outer, plan, depth, callers: [...outer.callers, call], inLoop: false, inGate: false },
    scope,
  );
  if (names.length > 0) await run.during(run.locks.release(names));
  return outcome;
}

/** A child that has begun goes on as long as its file is the same, however the call spells it now. */
async function childOf({ record, frame }: Task, reference: string): Promise<{ plan: Plan; recorded: boolean }> {
  const { run } = frame;
  const begun = record.playbook;
  if (!begun || run.codec.decode(begun.reference) !== reference) {
    const plan = await loadChild(frame, reference);
    if (!begun || plan.file === undefined || run.codec.decode(begun.file) !== plan.file)
      return { plan, recorded: false };
  }
  return { plan: await planOf(run, record), recorded: true };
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
  const unknown = Object.entries(given).filter(([, value]) => run.parts.evaluator.holdsStandIn(value));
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
