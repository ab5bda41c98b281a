import { isRecord } from "@catalyst/definition/kit";
import { valueAt, visitConfig } from "../plan/kinds.js";
import type { Block, PlanStep } from "../plan/plan.js";

/** The variables that may be set at some point of a playbook. */
export class Names {
  readonly own = new Set<string>();
  /** A step before this point may have set any name. */
  #open = false;

  constructor(private readonly outer: readonly Names[] = []) {}

  static of(names: Iterable<string>, outer: readonly Names[] = []): Names {
    const layer = new Names(outer);
    for (const name of names) layer.own.add(name);
    return layer;
  }

  get open(): boolean {
    return this.#open || this.outer.some(({ open }) => open);
  }

  allowAny(): this {
    this.#open = true;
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
    const { name, action } = step.source;
    if (name !== undefined) this.own.add(name);
    const variable = variableOf(step);
    if (variable?.includes("{{")) this.#open = true;
    else if (variable !== undefined) this.own.add(variable);
    if (step.action?.setsVariables && (action !== "script" || mentions(step, /\bset\b/))) this.#open = true;
    if (!isIsolated(step)) for (const { block } of step.nested) this.addBlock(block);
    return this;
  }

  addBlock(block: Block): this {
    for (const step of block.steps) this.addWrites(step);
    return this;
  }
}

/** The name that a `var` step sets. */
export function variableOf({ source, config }: PlanStep): string | undefined {
  const name = source.action === "var" && isRecord(config) ? config.name : undefined;
  return name === undefined ? undefined : String(name);
}

/** Whether the writes of its nested steps stay within it. */
export function isIsolated({ source: { action }, config }: PlanStep): boolean {
  return action === "function" || (action === "for-each" && typeof valueAt(config, ["maxParallel"]) === "number");
}

export function mentions({ config }: PlanStep, pattern: RegExp | string): boolean {
  let found = false;
  visitConfig(config, undefined, (text) => {
    found ||= typeof pattern === "string" ? String(text).includes(pattern) : pattern.test(String(text));
  });
  return found;
}
