import { hashOf } from "./hash.js";
import type { PlanStep } from "./plan.js";

/**
 * Pairs the steps of an edited block with those of its earlier version, so that a step whose text changed is still
 * known as the same step. Gives, for each new step, the old one or undefined.
 */
export function matchSteps(before: readonly PlanStep[], after: readonly PlanStep[]): (PlanStep | undefined)[] {
  const pairs: (PlanStep | undefined)[] = after.map(() => undefined);
  const free = new Set(before);
  const pair = (index: number, old: PlanStep | undefined): void => {
    if (old && free.delete(old)) pairs[index] = old;
  };

  // From both ends first, so that identical siblings keep their places around an edit.
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  for (; head < shorter && before[head]?.identity === after[head]?.identity; head++) pair(head, before[head]);
  for (let back = 1; back <= shorter - head && before.at(-back)?.identity === after.at(-back)?.identity; back++) {
    pair(after.length - back, before.at(-back));
  }

  const content = ({ source, config }: PlanStep): string => hashOf([source.action, config]);
  for (const likeness of [({ identity }: PlanStep): string => identity, content]) {
    const groups = new Map<string, PlanStep[]>();
    for (const old of free) groups.set(likeness(old), [...(groups.get(likeness(old)) ?? []), old]);
    for (const [index, step] of after.entries()) if (!pairs[index]) pair(index, groups.get(likeness(step))?.shift());
  }

  // What is left was rewritten: an old step goes to the likeliest new one of its action between the same neighbours.
  for (const old of free) {
    const from = pairs.findLastIndex((other) => other !== undefined && other.index < old.index) + 1;
    let best: PlanStep | undefined;
    for (let index = from; index < after.length && !pairs[index]; index++) {
      const step = after[index] as PlanStep;
      const renamed = step.source.name !== undefined && old.source.name !== undefined;
      if (step.source.action !== old.source.action || renamed) continue;
      if (!best || overlap(step, old) > overlap(best, old)) best = step;
    }
    if (best) pair(best.index, old);
  }
  return pairs;
}

function overlap(a: PlanStep, b: PlanStep): number {
  const words = (step: PlanStep): Set<string> => new Set(JSON.stringify(step.source).split(/\W+/));
  const known = words(b);
  return [...words(a)].filter((word) => known.has(word)).length;
}
