import {
  type Address,
  type CheckedStep,
  type ConfigProblem,
  INTERCEPTED_KEYS,
  type PlaybookStep,
} from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { isParallel, propertyOf } from "../plan/blocks.js";
import { orderOf, runsBesideOthers } from "../plan/order.js";
import { describePlaybook, describeStep, isGate, type PlanStep } from "../plan/plan.js";
import type { Checker } from "./checker.js";
import type { Names } from "./names.js";
import type { Place } from "./place.js";
import { checkValue } from "./text.js";

/** A condition that cannot hold without the workspace. */
const ONLY_WITH_SNAPSHOTS = /^\s*(\$?\{\{)?\s*\$run\.canSnapshot\s*(&&[^|?]*|\}\}\s*)?$/;

/** Asks the engine's interceptors what they would refuse in a step, and refuses what none of them would do. */
export async function checkIntercepted(checker: Checker, step: PlanStep, place: Place): Promise<void> {
  const { interceptors, host } = checker.parts;
  const { source, action, address } = step;
  const needed = action?.does?.needs;
  if (needed && !isSupported(checker, needed)) checker.report([...address, "action"], notSupported(source.action));
  checkKeys(checker, source, address, place.names);
  const checked: CheckedStep = {
    ...describeStep(step),
    source,
    cwd: place.cwd,
    certain: place.certain,
    onlyWithSnapshots: ONLY_WITH_SNAPSHOTS.test(String(source.when)),
    isGate: isGate(step),
    get lineage() {
      return lineageOf(step);
    },
    get playbook() {
      return describePlaybook(checker.plan, host);
    },
  };
  for (const interceptor of interceptors) {
    for (const problem of interceptor.check ? await interceptor.check(checked) : [])
      checker.report([...address, ...(problem.at ?? ["action"])], problem);
  }
}

/** The same for a playbook's own keys. */
export async function checkInterceptedPlaybook(checker: Checker, { names, certain }: Place): Promise<void> {
  const { interceptors, host } = checker.parts;
  checkKeys(checker, checker.plan.playbook, [], names);
  for (const interceptor of interceptors) {
    const problems = await interceptor.checkPlaybook?.({ ...describePlaybook(checker.plan, host), certain });
    for (const problem of problems ?? []) checker.report(problem.at ?? [], problem);
  }
}

function checkKeys(
  checker: Checker,
  source: Pick<PlaybookStep, (typeof INTERCEPTED_KEYS)[number] | "when">,
  address: Address,
  names: Names,
): void {
  for (const key of INTERCEPTED_KEYS) {
    if (!source[key]) continue;
    checkTexts(checker, source[key], [...address, key], names);
    if (isSupported(checker, key) || (key !== "sandbox" && ONLY_WITH_SNAPSHOTS.test(String(source.when)))) continue;
    if (!isOptional(source[key])) checker.report([...address, key], notSupported(key));
    else
      checker.report([...address, key], {
        code: "NoSandbox",
        message: "A run on Temporal or on a bare engine has no sandbox, so this goes on without one.",
        guidance: notSupported(key).guidance,
        severity: "warning",
      });
  }
}

function isSupported({ parts }: Checker, key: (typeof INTERCEPTED_KEYS)[number]): boolean {
  return parts.interceptors.some(({ keys }) => keys?.includes(key));
}

function isOptional(setting: unknown): boolean {
  return setting === "auto" || (isRecord(setting) && setting.auto === true);
}

function notSupported(word: string): ConfigProblem {
  return {
    code: "NotSupportedHere",
    message: `"${word}" needs the ${word === "sandbox" ? "sandbox" : "workspace"}, which a run on Temporal or on a bare engine does not have.`,
    guidance: "Run it locally, with the command line or createCatalyst().",
  };
}

function checkTexts(checker: Checker, value: unknown, at: Address, names: Names): void {
  if (typeof value === "string") checkValue(checker, value, undefined, at, names);
  else if (typeof value === "object" && value !== null)
    for (const [key, inner] of Object.entries(value))
      checkTexts(checker, inner, [...at, Array.isArray(value) ? Number(key) : key], names);
}

function lineageOf(step: PlanStep): CheckedStep["lineage"] {
  const { block, index, source } = step;
  const atOnce = propertyOf(block.owner, block.traits?.atOnce);
  const beside = {
    steps: (block.graph || isParallel(block)) && runsBesideOthers(orderOf(block, isParallel(block)), index),
    rounds: atOnce !== undefined && atOnce !== 1,
  };
  return [{ ...describeStep(step), source, beside }, ...(block.owner ? lineageOf(block.owner) : [])];
}
