import type { Block } from "./plan.js";

/** Which steps of a block wait for which. */
export interface Order {
  /** For each step, the steps that it waits for directly. */
  needs: number[][];
  /** The steps in an order that they can run in. Those in a cycle, or behind one, are missing. */
  sorted: number[];
  /** Whether `step` waits for `other`, directly or not. */
  follows(step: number, other: number): boolean;
}

const orders = { parallel: new WeakMap<Block, Order>(), serial: new WeakMap<Block, Order>() };

/** In a `parallel` block a step without `dependsOn` is a root; elsewhere it follows all the steps before it. */
export function orderOf(block: Block, parallel: boolean): Order {
  const cache = parallel ? orders.parallel : orders.serial;
  const order = cache.get(block) ?? buildOrder(block, parallel);
  cache.set(block, order);
  return order;
}

function buildOrder({ steps }: Block, parallel: boolean): Order {
  const indexes = new Map(steps.map(({ source }, index) => [source.name, index]));
  let barrier = 0;
  const needs = steps.map(({ source: { dependsOn } }, index) => {
    if (dependsOn !== undefined) return [...new Set([dependsOn].flat().flatMap((name) => indexes.get(name) ?? []))];
    if (parallel) return [];
    // The last step without `dependsOn` already follows all that is before it.
    const since = Array.from({ length: index - barrier }, (_, offset) => barrier + offset);
    barrier = index;
    return since;
  });

  const dependents = dependentsOf(needs);
  const missing = needs.map(({ length }) => length);
  const sorted = [...needs.keys()].filter((index) => missing[index] === 0);
  // A bit for each step that it follows.
  const ancestors = needs.map(() => new Int32Array(Math.ceil(needs.length / 32)));
  for (const index of sorted) {
    const own = ancestors[index] as Int32Array;
    for (const next of dependents[index] as number[]) {
      const bits = ancestors[next] as Int32Array;
      for (let word = 0; word < bits.length; word++) bits[word] = (bits[word] as number) | (own[word] as number);
      bits[index >> 5] = (bits[index >> 5] as number) | (1 << index);
      missing[next] = (missing[next] as number) - 1;
      if (missing[next] === 0) sorted.push(next);
    }
  }
  return { needs, sorted, follows: (step, other) => ((ancestors[step]?.[other >> 5] ?? 0) & (1 << other)) !== 0 };
}

export function dependentsOf(needs: number[][]): number[][] {
  const dependents: number[][] = needs.map(() => []);
  for (const [index, list] of needs.entries()) for (const need of list) dependents[need]?.push(index);
  return dependents;
}

/** Whether some other step of the block neither follows this one nor is followed by it. */
export function runsBesideOthers({ needs, follows }: Order, step: number): boolean {
  return needs.some((_, other) => other !== step && !follows(step, other) && !follows(other, step));
}
