import { isIsolated, propertyOf } from "../../plan/blocks.js";
import type { Block, PlanStep } from "../../plan/plan.js";
import type { Problem, Template } from "../checker.js";
import type { VariableShapes } from "./variables.js";

/**
 * A named step that a round of a loop passes by keeps its value from an earlier round. That is wanted of a `var`, and of
 * a name that is read before its step, and seldom otherwise.
 */
export function staleProblem(
  name: string,
  reader: PlanStep,
  { kind }: Template,
  shapes: VariableShapes,
): Problem | undefined {
  const [writer, ...others] = shapes.writersOf(name);
  if (!writer || writer.source.name !== name) return undefined;
  const around = blocksAround(writer);
  const loop = around.find(({ traits }) => traits?.repeats);
  if (!loop || isIsolated(loop) || others.some((other) => blocksAround(other).includes(loop))) return undefined;

  const aroundReader = blocksAround(reader);
  const branch = around
    .slice(0, around.indexOf(loop))
    .find((block) => isBranch(block) && !aroundReader.some((other) => other === block || isSameBranch(other, block)));
  const { when } = reader.source;
  if (!branch || (when !== undefined && when === propertyOf(branch.owner, branch.traits?.when))) return undefined;
  const endsRound = reader === loop.owner && kind === "deferred";
  if (!endsRound && !(aroundReader.includes(loop) && comesAfter(reader, writer))) return undefined;
  return {
    code: "ValueOfEarlierRound",
    message: `In a round that does not run "${name}", this reads its value from an earlier round.`,
    guidance: `Read it within that \`${branch.owner?.source.action}\`, or give the step a \`when\`, which makes its value null.`,
  };
}

/** From the innermost. */
function blocksAround({ block }: PlanStep): Block[] {
  return [block, ...(block.owner ? blocksAround(block.owner) : [])];
}

function isBranch({ traits = {} }: Block): boolean {
  return (traits.when ?? traits.unless) !== undefined || traits.catches === true;
}

/** Two flows with one condition take the same side. */
function isSameBranch(first: Block, second: Block): boolean {
  return (["when", "unless"] as const).some((side) => {
    const condition = propertyOf(first.owner, first.traits?.[side]);
    return condition !== undefined && condition === propertyOf(second.owner, second.traits?.[side]);
  });
}

function comesAfter(reader: PlanStep, writer: PlanStep): boolean {
  const stepsAround = (step: PlanStep): PlanStep[] => [step, ...blocksAround(step).flatMap(({ owner }) => owner ?? [])];
  return stepsAround(reader).some((one) =>
    stepsAround(writer).some((other) => one.block === other.block && one.index > other.index),
  );
}
