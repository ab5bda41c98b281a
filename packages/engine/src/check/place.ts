import type { EnvVariables } from "../parts/environment.js";
import { isIsolated, localsOf, propertyOf } from "../plan/blocks.js";
import type { Block, PlanStep } from "../plan/plan.js";
import type { Checker } from "./checker.js";
import { isComputed } from "./config.js";
import { Names } from "./names.js";

/** What holds where a step stands. */
export interface Place {
  names: Names;
  /** What earlier rounds of the loops around it may have set. Only a step that the first round can avoid may read it. */
  carried?: Names;
  /** Whether every run that gets this far runs the step, and fails if the step does. */
  certain: boolean;
  /** Absent where it is only known at run time. */
  cwd?: string;
  /** What is added to the machine's environment here. A value that only the run can tell is its authored text. */
  env: EnvVariables;
}

/** What holds within a flow's block. `plain` is what the flow sees if nothing keeps the first round from running it. */
export function placeWithin(checker: Checker, step: PlanStep, block: Block, place: Place, plain: Names): Place {
  const { traits } = block;
  if (!traits) return { ...place, certain: false, names: new Names([place.names]).allowUndeclared(step) };
  if (step.action?.does?.defines) return placeInFunction(checker, place);

  const items = propertyOf(step, traits.over);
  const runs = traits.certain === true || (Array.isArray(items) && items.length > 0);
  const locals = localsOf(block);
  const names = Names.of(locals, [traits.repeats && runs ? plain : place.names]);
  if (locals.some(isComputed)) names.allowAny();

  const others = step.nested.flatMap(({ block: other }) => (other === block ? [] : other));
  for (const other of others) if (!isIsolated(other) && mayRunBefore(other, block)) names.addBlock(other);
  const certain = place.certain && runs && !others.some((other) => other.traits?.catches);
  if (!traits.repeats) return { ...place, names, certain };

  const carried = new Names(place.carried && [place.carried]);
  return { ...place, names, certain, carried: isIsolated(block) ? carried : carried.addBlock(block) };
}

/** A function reads its caller's variables, and any step may call it. */
function placeInFunction(checker: Checker, { names, env }: Place): Place {
  const any = Names.of([...checker.everywhere, "$error"], [names]);
  for (const other of checker.plan.sites.values()) any.addWrites(other);
  return { names: any, certain: false, env };
}

/** Handlers come after the other blocks. Of those, only the two sides of one condition are known to exclude each other. */
function mayRunBefore({ traits: first = {} }: Block, { traits: second = {} }: Block): boolean {
  if (first.always || second.always) return second.always === true;
  if (first.catches) return false;
  const opposed =
    (first.when ?? first.unless) !== undefined && first.when === second.unless && first.unless === second.when;
  return !opposed;
}
