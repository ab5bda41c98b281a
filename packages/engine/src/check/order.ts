import type { Address } from "@catalyst/definition";
import { didYouMean } from "@catalyst/definition/kit";
import { isIsolated, isParallel } from "../plan/blocks.js";
import { orderOf } from "../plan/order.js";
import { type Block, labelOf, type PlanStep } from "../plan/plan.js";
import type { Checker } from "./checker.js";
import { variableOf } from "./names.js";

/** Checks a block's names and `dependsOn`. */
export function checkOrder(checker: Checker, block: Block): void {
  const names = new Set<string>();
  for (const {
    source: { name },
    address,
  } of block.steps) {
    if (name === undefined) continue;
    const message = `Another step here is already named "${name}".`;
    if (names.has(name))
      checker.report([...address, "name"], {
        code: "DuplicateStepName",
        message,
        guidance: "Give each step a name of its own.",
      });
    names.add(name);
  }
  if (!block.graph && !isParallel(block)) return;

  for (const {
    source: { dependsOn = [] },
    address,
  } of block.steps) {
    for (const [index, name] of [dependsOn].flat().entries()) {
      if (names.has(name)) continue;
      const guidance = didYouMean(String(name), names, "dependsOn names steps of the same list.");
      checker.report([...address, "dependsOn", index], {
        code: "UnknownStep",
        message: `No step beside this one is named "${name}".`,
        guidance,
      });
    }
  }
  checkCycles(checker, block);
  checkConflicts(checker, block);
}

function checkCycles(checker: Checker, block: Block): void {
  const { needs, sorted } = orderOf(block, isParallel(block));
  const settled = new Set(sorted);
  const seen = new Set<number>();
  for (const start of needs.keys()) {
    const trail: number[] = [];
    let at: number | undefined = start;
    for (; at !== undefined && !settled.has(at) && !seen.has(at); at = needs[at]?.find((need) => !settled.has(need))) {
      seen.add(at);
      trail.push(at);
    }
    if (at === undefined || !trail.includes(at)) continue;
    const cycle = [...trail.slice(trail.indexOf(at)), at].map((index) => block.steps[index] as PlanStep);
    const culprit = cycle.find(({ source }) => source.dependsOn !== undefined) as PlanStep;
    checker.report([...culprit.address, "dependsOn"], {
      code: "DependencyCycle",
      message: `These steps wait for one another in a cycle: ${cycle.map(labelOf).join(" → ")}.`,
      guidance: "Remove one of the dependencies. A step without dependsOn waits for all the steps before it.",
    });
  }
}

interface Write {
  name: string;
  at: Address;
  certain: boolean;
}

function checkConflicts(checker: Checker, block: Block): void {
  const { follows, sorted } = orderOf(block, isParallel(block));
  const writers = new Map<string, Write & { index: number }>();
  for (const index of sorted) {
    for (const write of writesOf(block.steps[index] as PlanStep, true)) {
      const other = writers.get(write.name);
      writers.set(write.name, { ...write, index });
      if (!other || other.index === index || follows(index, other.index)) continue;
      const certain = write.certain && other.certain;
      checker.report(write.at, {
        code: "ConflictingWrites",
        severity: certain ? "error" : "warning",
        message: `Another step ${certain ? "sets" : "may set"} "${write.name}" too, and neither waits for the other.`,
        guidance: "Give them different names, or order them with dependsOn.",
      });
    }
  }
}

const firstOfName = new WeakMap<Block, Map<string | undefined, PlanStep>>();

function firstNamed(block: Block): Map<string | undefined, PlanStep> {
  const steps = firstOfName.get(block) ?? new Map(block.steps.toReversed().map((step) => [step.source.name, step]));
  firstOfName.set(block, steps);
  return steps;
}

function* writesOf(step: PlanStep, reached: boolean): Generator<Write> {
  const { name, when } = step.source;
  const variable = variableOf(step);
  const certain = reached && when === undefined;
  if (variable !== undefined && !variable.includes("{{"))
    yield { name: variable, at: [...step.address, "config", String(step.action?.does?.sets?.name)], certain };
  // Two siblings of one name are already reported as such.
  if (name !== undefined && firstNamed(step.block).get(name) === step) {
    yield { name, at: [...step.address, "name"], certain: reached };
  }
  for (const { block } of step.nested) {
    if (isIsolated(block)) continue;
    const runs = certain && block.traits?.certain === true;
    for (const inner of block.steps) yield* writesOf(inner, runs);
  }
}
