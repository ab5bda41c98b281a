import {
  type ActionRegistry,
  type EffectCall,
  type EffectEnding,
  type FlowCall,
  type InterceptedStep,
  type Interceptor,
  type Next,
  type Outcome,
  type PlaybookStep,
  partsOf,
  type StepBlock,
  type StepCall,
} from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { holdsUnknown, unknownValue } from "./unknown.js";

/** What keeps a step from being decided, and the authored text of that. */
export interface Undecided {
  by: "when" | "condition" | "list" | "until" | "config";
  on?: unknown;
}

/** Walks a run without making an effect or waiting. Where a result would decide, it walks every way and decides nothing. */
export class WhatIfInterceptor implements Interceptor {
  readonly name = "what-if";
  /** By the step's path. */
  readonly undecided = new Map<string, Undecided>();
  /** The undecided steps that the walk is within. */
  readonly #entered = new Map<string, PlaybookStep>();
  /** The names that were set directly within each block which may or may not run, by the block's path. */
  readonly #written = new Map<string, Set<string>>();
  /** The paths of the flows whose config holds what is not known. */
  readonly #vague = new Set<string>();
  #lastBegun = "";

  /** Any effect that is not among `actions` is the engine's own, and only logs or compares. */
  constructor(private readonly actions: ActionRegistry) {}

  standsIn({ action }: InterceptedStep): { recovers: boolean } | undefined {
    return Object.hasOwn(this.actions, action) ? { recovers: false } : undefined;
  }

  async effect(call: EffectCall, next: Next<EffectCall, EffectEnding>): Promise<EffectEnding> {
    if (!this.standsIn(call)) return next(call);
    const { context } = call;
    for (const name of namesSetBy(call)) context.variables.set(name, unknownValue(name));
    return { value: unknownValue(context.name ?? lastPartOf(call.path)) };
  }

  async step(call: StepCall, next: Next<StepCall, Outcome>): Promise<Outcome> {
    const { path, source, variables } = call;
    this.#lastBegun = path;
    let outcome = unknownOutcome(call);
    if (!isUndecided(call, source.when)) outcome = this.#excuse(call, await next(call));
    else if (this.#enter(call, { by: "when", on: source.when })) {
      await next(call);
      for (const name of variables.written()) variables.set(name, unknownValue(name));
    }
    const written = this.#written.get(path.replace(/\/[^/]*$/, ""));
    for (const name of [...variables.written(), source.name ?? []].flat()) written?.add(name);
    return outcome;
  }

  async flow(call: FlowCall, next: Next<FlowCall, Outcome>): Promise<Outcome> {
    const { path, context, traits } = call;
    const { waits, sets, ends } = traits?.does ?? {};
    if (holdsUnknown(withoutBlocks(call))) this.#vague.add(path);
    // Asking for its start puts a flow on record with its config, which one without nested steps would not be.
    if (waits ?? sets ?? ends) context.startedAt();
    if (waits) return unknownOutcome(call);
    const undecided = undecidedChoice(call);
    if (undecided) return this.#walkEveryBlock(call, undecided);

    const test: typeof context.test = (key, condition, variables) => {
      if (isUndecided(call, condition, variables)) this.undecided.set(path, { by: "until", on: condition });
      return context.test(key, condition, variables);
    };
    return next({ ...call, context: { ...context, test } });
  }

  async #walkEveryBlock(call: FlowCall, undecided: Undecided): Promise<Outcome> {
    const { path, context, config, traits } = call;
    const written = new Set<string>();
    context.startedAt();
    for (const [slot, { over, locals = [] }] of this.#enter(call, undecided)
      ? Object.entries(traits?.blocks ?? {})
      : []) {
      const block = field(config, slot) as StepBlock | undefined;
      if (!block) continue;
      const names = locals.flatMap((local) =>
        typeof local === "string" ? local : (field(config, local.from) ?? local.default ?? []),
      );
      const variables = Object.fromEntries(names.map((name) => [name, unknownValue(String(name))]));
      const key = over === undefined ? slot : "0";
      this.#written.set(`${path}/${key}`, written);
      await context.run(key, block, { isolated: true, variables });
      for (const name of names) written.delete(String(name));
    }
    // What may or may not have been written is unknown.
    for (const name of written) context.set(name, unknownValue(name));
    return unknownOutcome(call);
  }

  /** Notes what is undecided, and says whether to walk on: a recursion that only a result would end is walked once. */
  #enter({ path, source }: StepCall | FlowCall, undecided: Undecided): boolean {
    this.undecided.set(path, undecided);
    this.#entered.set(path, source);
    return !Array.from(path.matchAll(/\//g)).some(({ index }) => this.#entered.get(path.slice(0, index)) === source);
  }

  /** Lets pass a failure that comes of not knowing: a duration, say, or a child that an earlier step would have written. */
  #excuse(call: StepCall, outcome: Outcome): Outcome {
    const { path, traits } = call;
    if (outcome.status !== "failed" || traits?.does?.ends === "failed") return outcome;
    const { step, code, message } = outcome.error;
    if (step !== path || !(this.#vague.has(path) || holdsUnknown(message) || code === "PlaybookNotFound"))
      return outcome;
    if (!this.#lastBegun.startsWith(`${path}/`)) this.undecided.set(path, { by: "config" });
    return unknownOutcome(call);
  }
}

/** The condition or the list by which a flow picks its blocks, if only a real run could know it. */
function undecidedChoice(call: FlowCall): Undecided | undefined {
  for (const { when, unless, over } of Object.values(call.traits?.blocks ?? {})) {
    const condition = field(call.authored, when ?? unless);
    if (isUndecided(call, condition)) return { by: "condition", on: condition };
    const items = field(call.config, over);
    if (typeof items === "string" && holdsUnknown(items)) return { by: "list", on: field(call.authored, over) };
  }
  return undefined;
}

function isUndecided(
  { evaluate }: StepCall | FlowCall,
  condition: unknown,
  variables?: Record<string, unknown>,
): boolean {
  try {
    return condition !== undefined && holdsUnknown(evaluate(condition, { expression: true, variables }));
  } catch {
    // The walk itself reports it.
    return false;
  }
}

/** The variables that an effect's code plainly sets. */
function namesSetBy({ traits, config }: EffectCall): string[] {
  if (!traits?.setsWith) return [];
  const code = Object.entries(traits.properties ?? {}).flatMap(([key, kind]) =>
    kind === "code" ? (field(config, key) ?? []) : [],
  );
  const text = code.flatMap((one) => partsOf(one as string).map((part) => ("text" in part ? part.text : ""))).join("");
  return Array.from(
    text.matchAll(new RegExp(`\\b${traits.setsWith}\\(\\s*["'\`]([\\w-]+)`, "g")),
    ([, name]) => name as string,
  );
}

/** A block is not data, so the properties that hold one are left out. */
function withoutBlocks({ config, traits }: FlowCall): unknown {
  const kinds = Object.entries(traits?.properties ?? {});
  const holders = kinds.flatMap(([path, kind]) => (kind === "steps" ? path.replace(/\..*/, "") : []));
  return isRecord(config) ? Object.entries(config).filter(([key]) => !holders.includes(key)) : config;
}

function field(config: unknown, key: string | undefined): unknown {
  return key !== undefined && isRecord(config) ? config[key] : undefined;
}

function lastPartOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function unknownOutcome({ source, path }: StepCall | FlowCall): Outcome {
  return { status: "completed", value: unknownValue(source.name ?? lastPartOf(path)) };
}
