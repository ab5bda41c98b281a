import { ErrorAction } from "@catalyst/definition";
import { stringifyJson } from "@catalyst/definition/kit";
import { choosesBlock, isParallel, localsOf, onlyReads, propertyOf } from "../plan/blocks.js";
import { orderOf } from "../plan/order.js";
import { type Block, blocksOf, isGate, type PlanStep } from "../plan/plan.js";
import { ruleFor } from "../plan/policy.js";
import { checkAgent } from "./agent.js";
import { checkChildCall, checkDefinition, checkFunctionCall } from "./calls.js";
import { checkChild } from "./check.js";
import type { Checker } from "./checker.js";
import { checkConfig, isComputed } from "./config.js";
import { checkEnv } from "./env.js";
import { checkGate } from "./gates.js";
import { checkIntercepted } from "./intercepted.js";
import { checkDependencies } from "./machine.js";
import { Names, namesInGraph, variableOf } from "./names.js";
import { checkOrder } from "./order.js";
import { type Place, placeWithin } from "./place.js";
import { checkPolicy } from "./policy.js";
import { checkValue } from "./text.js";

const KEY_KINDS = { when: "condition", cwd: "path", timeout: "duration", grace: "duration", queue: undefined } as const;

export async function checkBlock(checker: Checker, block: Block, place: Place): Promise<void> {
  checkOrder(checker, block);
  const order = block.graph || isParallel(block) ? orderOf(block, isParallel(block)) : undefined;
  const seenBy = order && namesInGraph(block, order);
  const running = new Names([place.names]);
  let { certain } = place;
  for (const step of block.steps) {
    const names = seenBy ? new Names([seenBy(step.index), place.names]) : running;
    await checkStep(checker, step, { ...place, names, certain });
    running.addWrites(step);
    certain &&= !mayReturn(step);
  }
}

async function checkStep(checker: Checker, step: PlanStep, outer: Place): Promise<void> {
  const { source, address, action } = step;
  if (typeof source.action !== "string" || source.action === "") {
    if (!checker.readWhole) return;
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
    env: checkEnv(checker, source.env, [...address, "env"], names, outer.env),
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
  const forConfig = stringifyJson(step.config)?.includes("${{") || choosesBlock(action) ? withCarried : names;
  const roundLocals = step.nested.flatMap(({ block }) => (block.traits?.repeats ? localsOf(block) : []));
  const afterRound = Names.of(roundLocals, [withCarried]).addWrites(step);
  checkValue(checker, source.label, undefined, [...address, "label"], Names.of(roundLocals, [withCarried]));
  await checkConfig(checker, step, forConfig, seenAfterRound(step, afterRound));
  if (!action) checkFunctionCall(checker, step);
  else if (!action.flow) {
    await checkDependencies(checker, step, place);
    if (action.agent) await checkAgent(checker, step, place);
    if (!onlyReads(step)) checker.findings.writers.push(step);
  }
  await checkIntercepted(checker, step, place);
  if (isGate(step)) checkGate(checker, step);
  noteConstant(checker, step);
  const { calls, defines } = action?.does ?? {};
  if (defines && step.nested.length > 0) checkDefinition(checker, step, defines);
  if (calls && checker.options.children) {
    const child = await checkChildCall(checker, step, calls, place.cwd);
    if (child) await checkChild(checker, step, child, place);
  }

  for (const { block } of step.nested)
    await checkBlock(checker, block, placeWithin(checker, step, block, { ...place, names: withCarried }, names));
  if (step.gates) await checkBlock(checker, step.gates, { ...place, names: afterRound });
}

/** A block may give its flow's `deferred` properties more to see, and then also shows them what it keeps to itself. */
function seenAfterRound({ nested }: PlanStep, shared: Names): Names {
  const names = new Names([shared]);
  for (const { block } of nested) {
    for (const name of block.traits?.afterRound ?? []) names.own.add(name);
    if (block.traits?.afterRound) names.addBlock(block);
  }
  return names;
}

function mayReturn(step: PlanStep): boolean {
  const { ends, defines } = step.action?.does ?? {};
  return ends === "returned" || (!defines && blocksOf(step).some(({ steps }) => steps.some(mayReturn)));
}

function cwdOf({ parts }: Checker, { source: { cwd } }: PlanStep, outer: string | undefined): string | undefined {
  if (cwd === undefined) return outer;
  return outer === undefined || isComputed(cwd)
    ? undefined
    : parts.host.files.resolve(outer, parts.evaluator.withHome(String(cwd)));
}

function noteConstant({ constants }: Checker, step: PlanStep): void {
  const name = variableOf(step) ?? step.source.name;
  const value = propertyOf(step, step.action?.does?.sets?.value);
  if (name !== undefined) constants.set(name, isComputed(value) ? undefined : value);
}
