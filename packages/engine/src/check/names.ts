import { isIsolated, propertyOf } from "../plan/blocks.js";
import { visitConfig } from "../plan/kinds.js";
import type { Order } from "../plan/order.js";
import type { Block, PlanStep } from "../plan/plan.js";

type Layer = Pick<Names, "open" | "undeclared" | "has" | "all">;

/** The variables that may be set at some point of a playbook. */
export class Names {
  readonly own = new Set<string>();
  #open = false;
  #undeclared: string | undefined;

  constructor(private readonly outer: readonly Layer[] = []) {}

  static of(names: Iterable<string>, outer: readonly Names[] = []): Names {
    const layer = new Names(outer);
    for (const name of names) layer.own.add(name);
    return layer;
  }

  /** Whether a step before this point says that it may set any name. */
  get open(): boolean {
    return this.#open || this.outer.some(({ open }) => open);
  }

  /** An action before or around this point that does not say which names it sets, if there is one. */
  get undeclared(): string | undefined {
    return this.#undeclared ?? this.outer.find(({ undeclared }) => undeclared)?.undeclared;
  }

  allowAny(): this {
    this.#open = true;
    return this;
  }

  allowUndeclared({ source }: PlanStep): this {
    this.#undeclared = source.action;
    return this;
  }

  has(name: string): boolean {
    return this.own.has(name) || this.outer.some((layer) => layer.has(name));
  }

  all(): string[] {
    return [...this.own, ...this.outer.flatMap((layer) => layer.all())];
  }

  /** Adds what a step and its nested steps may leave behind. */
  addWrites(step: PlanStep): this {
    const { name } = step.source;
    const { setsVariables, setsWith, maySetVariables } = step.action ?? {};
    if (name !== undefined) this.own.add(name);
    const variable = variableOf(step);
    if (variable?.includes("{{")) this.allowAny();
    else if (variable !== undefined) this.own.add(variable);
    if (setsVariables && (setsWith === undefined || mentions(step, new RegExp(`\\b${setsWith}\\b`)))) this.allowAny();
    if (maySetVariables) this.allowUndeclared(step);
    for (const { block } of step.nested) if (!isIsolated(block)) this.addBlock(block);
    return this;
  }

  addBlock(block: Block): this {
    for (const step of block.steps) this.addWrites(step);
    return this;
  }
}

/** For each step of a graph, what the steps that it follows may set. A set for each would grow with the square. */
export function namesInGraph({ steps }: Block, { sorted, follows }: Order): (step: number) => Layer {
  const writes = steps.map((step) => ({ index: step.index, names: new Names().addWrites(step) }));
  const opening = writes.filter(({ names }) => names.open);
  const undeclaring = writes.filter(({ names }) => names.undeclared);
  const writers = new Map<string, typeof writes>();
  for (const write of writes)
    for (const name of write.names.own) writers.get(name)?.push(write) ?? writers.set(name, [write]);
  const settled = new Set(sorted);

  return (step) => {
    // A step in a cycle sees all, so that the cycle is its only mistake.
    const isSeen = ({ index }: { index: number }): boolean => !settled.has(step) || follows(step, index);
    return {
      get open() {
        return opening.some(isSeen);
      },
      get undeclared() {
        return undeclaring.findLast(isSeen)?.names.undeclared;
      },
      has: (name) => writers.get(name)?.some(isSeen) === true,
      all: () => [...new Set(writes.filter(isSeen).flatMap(({ names }) => names.all()))],
    };
  };
}

/** The variable that a step declares it sets. */
export function variableOf(step: PlanStep): string | undefined {
  const name = propertyOf(step, step.action?.does?.sets?.name);
  return name === undefined ? undefined : String(name);
}

export function mentions({ config }: PlanStep, pattern: RegExp): boolean {
  let found = false;
  visitConfig(config, undefined, (text) => {
    found ||= pattern.test(String(text));
  });
  return found;
}
