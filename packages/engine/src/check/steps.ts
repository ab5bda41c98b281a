import { ErrorAction } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { valueAt } from "../plan/kinds.js";
import { isParallel, orderOf } from "../plan/order.js";
import { type Block, blocksOf, type PlanStep } from "../plan/plan.js";
import { ruleFor } from "../plan/policy.js";
import { checkAgent } from "./agent.js";
import { checkChildCall, checkDefinition, checkFunctionCall } from "./calls.js";
import { checkChild } from "./check.js";
import type { Checker } from "./checker.js";
import { checkConfig, isComputed } from "./config.js";
import { checkInputs } from "./declarations.js";
import { checkDependencies, checkDispatchable } from "./machine.js";
import { isIsolated, Names, variableOf } from "./names.js";
import { checkOrder } from "./order.js";
import { checkPolicy } from "./policy.js";
import { checkValue } from "./text.js";

/** What holds where a step stands. */
export interface Place {
  names: Names;
  /** What earlier rounds of the loops around it may have set. Only a step that the first round can avoid may read it. */
  carried?: Names;
  /** Whether every run that gets this far runs the step, and fails if the step does. */
  certain: boolean;
  /** Absent where it is only known at run time. */
  cwd?: string;
}

const KEY_KINDS = { when: "condition", cwd: "path", timeout: "duration", queue: undefined } as const;

export async function checkBlock(checker: Checker, block: Block, place: Place): Promise<void> {
  checkOrder(checker, block);
  const order = block.graph || isParallel(block) ? orderOf(block, isParallel(block)) : undefined;
  const running = new Names([place.names]);
  let { certain } = place;
  for (const step of block.steps) {
    let names = running;
    if (order) {
      names = new Names([place.names]);
      const inCycle = !order.sorted.includes(step.index);
      for (const other of block.steps) if (inCycle || order.follows(step.index, other.index)) names.addWrites(other);
    }
    await checkStep(checker, step, { ...place, names, certain });
    running.addWrites(step);
    certain &&= !mayReturn(step);
  }
}

async function checkStep(checker: Checker, step: PlanStep, outer: Place): Promise<void> {
  const { source, address, action } = step;
  if (typeof source.action !== "string" || source.action === "") {
    if (checker.loaded.diagnostics?.length) return;
    return checker.report(address, {
      code: "InvalidStep",
      message: "This step names no action.",
      guidance: 'Give it an "action".',
    });
  }
  const guarded = source.when !== undefined;
  const withCarried = outer.carried ? new Names([outer.names, outer.carried]) : outer.names;
  const names = guarded || source.errorPolicy !== undefined ? withCarried : outer.names;
  const stops = ruleFor(source.errorPolicy, "MissingDependency").action === ErrorAction.Stop;
  const place: Place = {
    ...outer,
    names,
    certain: outer.certain && !guarded && stops,
    cwd: cwdOf(checker, step, outer.cwd),
  };

  for (const [key, kind] of Object.entries(KEY_KINDS)) {
    const value = source[key as keyof typeof KEY_KINDS];
    if (value === undefined || (key === "timeout" && step.ownTimeout)) continue;
    checkValue(checker, value, kind, [...address, key], key === "when" ? withCarried : names);
  }
  for (const [key, value] of Object.entries(source.budget ?? {}))
    checkValue(checker, value, undefined, [...address, "budget", key], names);
  if (source.errorPolicy !== undefined) checkPolicy(checker, source.errorPolicy, [...address, "errorPolicy"]);

  // An expression can test for a name before it reads it.
  const forConfig = JSON.stringify(step.config)?.includes("${{") || source.action === "if" ? withCarried : names;
  const afterRound = Names.of(localsOf(step), [withCarried]).addWrites(step);
  await checkConfig(checker, step, forConfig, afterRound);
  if (!action) checkFunctionCall(checker, step);
  else if (!action.flow) {
    await checkDependencies(checker, step, place.certain);
    if (action.agent) await checkAgent(checker, step, place);
    if (!action.readOnly) checker.findings.writers.push(step);
  }
  if (checker.parts.dispatcher) checkDispatchable(checker, step);
  noteConstant(checker, step);
  if (source.action === "playbook" && checker.options.children) {
    const child = await checkChildCall(checker, step, place.cwd);
    if (child) await checkChild(checker, step, child, place);
  }

  for (const { block } of step.nested)
    await checkBlock(checker, block, placeWithin(checker, step, block, { ...place, names: withCarried }, names));
  if (step.gates) await checkBlock(checker, step.gates, { ...place, names: afterRound });
}

/** `plain` is what the step sees if nothing keeps the first round from running it. */
function placeWithin(checker: Checker, step: PlanStep, block: Block, place: Place, plain: Names): Place {
  const { action } = step.source;
  const { names } = place;
  const uncertain = { ...place, certain: false };
  switch (action) {
    case "function": {
      checkDefinition(checker, step);
      const { inputs = [] } = checker.plan.functions.get(String(valueAt(step.config, ["name"]))) ?? {};
      checkInputs(checker, inputs, checker.configAddress(step, ["inputs"]));
      // It reads its caller's variables, and any step may call it.
      const any = Names.of([...checker.everywhere, "$error"], [names]);
      for (const other of checker.plan.sites.values()) any.addWrites(other);
      return { names: any, certain: false };
    }
    case "for-each":
    case "loop": {
      const items = valueAt(step.config, ["in"]);
      const runs = action === "loop" || (Array.isArray(items) && items.length > 0);
      const carried = new Names(place.carried && [place.carried]);
      if (!isIsolated(step)) carried.addBlock(block);
      const locals = localsOf(step);
      const inner = Names.of(locals, [runs ? plain : names]);
      return {
        ...place,
        names: locals.some(isComputed) ? inner.allowAny() : inner,
        carried,
        certain: place.certain && runs,
      };
    }
    case "try": {
      if (block.slot === "steps") return valueAt(step.config, ["catch"]) ? uncertain : place;
      const seen = Names.of(["$error"], [names]);
      for (const { block: other } of step.nested)
        if (other !== block && (other.slot === "steps" || block.slot === "finally")) seen.addBlock(other);
      return { ...uncertain, names: seen };
    }
    case "parallel":
      return place;
    case "if":
      return uncertain;
    default:
      // Another package's flow may give its steps any variables.
      return { ...uncertain, names: new Names([names]).allowAny() };
  }
}

/** The variables that a loop gives each round. */
export function localsOf({ source: { action }, config }: PlanStep): string[] {
  const { item, index } = isRecord(config) ? config : {};
  if (action === "for-each") return [String(item ?? "item"), String(index ?? "index")];
  return action === "loop" && index !== undefined ? [String(index)] : [];
}

function mayReturn(step: PlanStep): boolean {
  const { action } = step.source;
  return action === "return" || (action !== "function" && blocksOf(step).some(({ steps }) => steps.some(mayReturn)));
}

function cwdOf({ parts }: Checker, { source: { cwd } }: PlanStep, outer: string | undefined): string | undefined {
  if (cwd === undefined) return outer;
  return outer === undefined || isComputed(cwd) ? undefined : parts.host.files.resolve(outer, String(cwd));
}

function noteConstant({ constants }: Checker, step: PlanStep): void {
  const name = variableOf(step) ?? step.source.name;
  const value = step.source.action === "var" ? valueAt(step.config, ["value"]) : undefined;
  if (name !== undefined) constants.set(name, isComputed(value) ? undefined : value);
}
