import { hashOf } from "./hash.js";
import { isRepeatable, type PlanStep } from "./plan.js";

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
  for (const keyOf of [({ identity }: PlanStep): string => identity, content]) {
    const groups = new Map<string, PlanStep[]>();
    for (const old of free) groups.set(keyOf(old), [...(groups.get(keyOf(old)) ?? []), old]);
    for (const [index, step] of after.entries()) if (!pairs[index]) pair(index, groups.get(keyOf(step))?.shift());
  }

  // What is left was rewritten: an old step goes to the likeliest new one of its action between the same neighbours.
  const guesses: { old: PlanStep; step: PlanStep; score: number }[] = [];
  for (const old of free) {
    const from = pairs.findLastIndex((other) => other !== undefined && other.index < old.index) + 1;
    for (let index = from; index < after.length && !pairs[index]; index++) {
      const step = after[index] as PlanStep;
      const renamed = step.source.name !== undefined && old.source.name !== undefined;
      if (step.source.action !== old.source.action || renamed) continue;
      // Taking an interrupted step for one that is safe to repeat is the worse mistake.
      guesses.push({ old, step, score: likeness(step, old) + (isRepeatable(step) === isRepeatable(old) ? 0.5 : 0) });
    }
  }
  for (const { old, step } of guesses.sort((a, b) => b.score - a.score)) if (!pairs[step.index]) pair(step.index, old);
  return pairs;
}

/** The share of words that two steps' configs and nested steps have in common, from 0 to 1. */
export function likeness(a: PlanStep, b: PlanStep): number {
  const [one, other] = [new Set(wordsOf(a.source.config)), new Set(wordsOf(b.source.config))];
  const shared = [...one].filter((word) => other.has(word)).length;
  return one.size + other.size === 0
    ? Number(a.source.action === b.source.action)
    : (2 * shared) / (one.size + other.size);
}

function wordsOf(data: unknown): string[] {
  if (typeof data === "object" && data !== null) return Object.values(data).flatMap(wordsOf);
  return data === undefined || data === null ? [] : (String(data).match(/[\p{L}\p{N}_]+/gu) ?? []);
}
