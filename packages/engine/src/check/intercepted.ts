import { type CheckedStep, INTERCEPTED_KEYS } from "@catalyst/definition";
import { isParallel, propertyOf } from "../plan/blocks.js";
import { orderOf, runsBesideOthers } from "../plan/order.js";
import { describeStep, type PlanStep } from "../plan/plan.js";
import type { Checker } from "./checker.js";
import type { Place } from "./place.js";

/** Asks the engine's interceptors what they would refuse in a step, and refuses what none of them would do. */
export async function checkIntercepted(checker: Checker, step: PlanStep, { cwd }: Place): Promise<void> {
  const { interceptors } = checker.parts;
  const { source, action, address } = step;
  for (const key of INTERCEPTED_KEYS) {
    if (!(source[key] || action?.does?.needs === key) || interceptors.some(({ keys }) => keys?.includes(key))) continue;
    checker.report([...address, source[key] ? key : "action"], {
      code: "NotSupportedHere",
      message: `"${source[key] ? key : source.action}" needs the workspace, which a run on Temporal or on a bare engine does not have.`,
      guidance: "Run it locally, with the command line or createCatalyst().",
    });
  }
  const checked: CheckedStep = {
    ...describeStep(step),
    source,
    cwd,
    get lineage() {
      return lineageOf(step);
    },
  };
  for (const interceptor of interceptors) {
    for (const problem of interceptor.check ? await interceptor.check(checked) : [])
      checker.report([...address, ...(problem.at ?? ["action"])], problem);
  }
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
