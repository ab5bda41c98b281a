import type { InputParameter, Placeholder, Segment, Shape, ValueRead } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { localsOf, propertyOf } from "../../plan/blocks.js";
import { compile } from "../../plan/compile.js";
import { type Block, isCodePlaybook, type Plan, type PlanStep } from "../../plan/plan.js";
import { mapOf, TEXT } from "../../values/shape.js";
import { type Checker, callKey } from "../checker.js";
import { mentions, variableOf } from "../names.js";
import { type Arrival, either, follow, within } from "./within.js";

const BUILT_IN: Record<string, Shape> = {
  $run: mapOf({
    id: TEXT,
    startedAt: TEXT,
    dir: TEXT,
    canSandbox: { type: "boolean" },
    canSnapshot: { type: "boolean" },
  }),
  $playbook: mapOf({ dir: TEXT }),
  $error: mapOf({ code: TEXT, message: TEXT, guidance: TEXT, step: TEXT, metadata: {}, value: {} }),
};

/** The shapes of one playbook's variables. A name has any of the shapes that its steps give it, whatever their order. */
export class VariableShapes {
  readonly #writers = new Map<string, PlanStep[]>();
  readonly #settingAny: PlanStep[] = [];
  readonly #values = new Map<PlanStep, Shape>();

  constructor(
    private readonly checker: Checker,
    private readonly plan: Plan = checker.plan,
    /** The playbooks whose outputs are being worked out, since one may call itself. */
    private readonly callers: unknown[] = [],
  ) {
    for (const step of plan.sites.values()) {
      for (const name of new Set([step.source.name, variableOf(step)]))
        if (name !== undefined) this.#writers.get(name)?.push(step) ?? this.#writers.set(name, [step]);
      if (step.action?.setsVariables || step.action?.maySetVariables) this.#settingAny.push(step);
    }
  }

  /** The steps that have this name, or set it. */
  writersOf(name: string): PlanStep[] {
    return this.#writers.get(name) ?? [];
  }

  /** Follows what a placeholder reads. `reader` is absent for the playbook's own keys. */
  async follow(read: Pick<ValueRead, "path" | "dotted">, reader: PlanStep | undefined): Promise<Arrival> {
    return follow(await this.#variable(read.path[0]?.key ?? "", reader), read);
  }

  async #variable(name: string, reader: PlanStep | undefined): Promise<Shape> {
    if (Object.hasOwn(BUILT_IN, name)) return BUILT_IN[name] as Shape;
    const pattern = new RegExp(name.replace(/\W/g, "\\$&"));
    if (this.#settingAny.some((step) => step.action?.maySetVariables || mentions(step, pattern))) return {};
    const shapes: Shape[] = [];
    for (let block = reader?.block; block?.owner; block = block.owner.block) {
      if (localsOf(block).includes(name)) return this.writersOf(name).length > 0 ? {} : this.#local(name, block);
      // A function sees its own inputs, and the locals of whichever step calls it.
      if (block.owner.action?.does?.defines && (name === "inputs" || this.#isLocalAnywhere(name))) return {};
    }
    const { inputs = [] } = this.plan.playbook;
    if (name === "inputs") {
      const properties = Object.fromEntries(inputs.map((input) => [input.name, shapeOfInput(input)]));
      shapes.push({ type: "object", properties });
    }
    shapes.push(...inputs.filter((input) => input.name === name).map(shapeOfInput));
    for (const writer of this.writersOf(name)) shapes.push(await this.#valueOf(writer));
    return either(shapes);
  }

  #isLocalAnywhere(name: string): boolean {
    const { functions, sites } = this.plan;
    return (
      [...functions.values()].some(({ inputs }) => inputs.some((input) => input.name === name)) ||
      [...sites.values()].some(({ nested }) => nested.some(({ block }) => localsOf(block).includes(name)))
    );
  }

  async #local(name: string, { traits, owner }: Block): Promise<Shape> {
    const isItem = traits?.locals?.some(
      (local) => typeof local !== "string" && local.item && (propertyOf(owner, local.from) ?? local.default) === name,
    );
    return (isItem && within(await this.#authored(propertyOf(owner, traits?.over), owner), null)) || {};
  }

  async #valueOf(step: PlanStep): Promise<Shape> {
    if (!this.#values.has(step)) {
      // A value that is made from itself can be anything.
      this.#values.set(step, {});
      this.#values.set(step, await this.#result(step));
    }
    return this.#values.get(step) as Shape;
  }

  async #result(step: PlanStep): Promise<Shape> {
    const { action, config, source } = step;
    if (!action) {
      const called = this.plan.functions.get(source.action)?.steps;
      // Without a `return` at its end, its value may be that of its last step.
      return called?.steps.at(-1)?.action?.does?.ends === "returned" ? either(await this.#returns(called)) : {};
    }
    if (action.does?.sets) return this.#authored(propertyOf(step, action.does.sets.value), step);
    if (action.does?.calls) return this.#outputsOfChild(step);
    const declared = action.resultSchema ?? {};
    if (!action.hasShapeOf) return declared;
    // A config of the wrong shape, or an action that cannot be loaded, is reported by others.
    return action
      .load()
      .then((loaded) => loaded.shapeOf?.(config as never, declared) ?? declared)
      .catch(() => ({}));
  }

  async #outputsOfChild(step: PlanStep): Promise<Shape> {
    const { findings, parts } = this.checker;
    const loaded = findings.callees.get(callKey(this.plan, step));
    const key = loaded?.file ?? loaded?.playbook.name;
    if (!loaded || isCodePlaybook(loaded.playbook) || this.callers.includes(key)) return {};
    const plan = compile(loaded, parts.catalog.registry);
    const child = new VariableShapes(this.checker, plan, [...this.callers, key]);
    const declared: Record<string, Shape> = {};
    for (const name of Object.keys(plan.playbook.outputs ?? {}))
      declared[name] = await child.#variable(name, undefined);
    return either([mapOf(declared), ...(await child.#returns(undefined))]);
  }

  /** What each `return` of a function's steps gives, or else of the playbook's. */
  async #returns(body: Block | undefined): Promise<Shape[]> {
    const shapes: Shape[] = [];
    for (const step of this.plan.sites.values()) {
      if (step.action?.does?.ends !== "returned" || functionAround(step) !== body) continue;
      const given = await this.#authored(step.config, step);
      const isMap = given.type === "object" || given.type === undefined;
      shapes.push(isMap ? given : mapOf({ result: given }));
    }
    return shapes;
  }

  /** The shape of a value as a step's author wrote it. */
  async #authored(value: unknown, step: PlanStep | undefined): Promise<Shape> {
    if (typeof value === "string") return this.#text(value, step);
    if (!Array.isArray(value) && !isRecord(value)) return { type: value == null ? "null" : typeof value };
    const inner: [string, Shape][] = [];
    for (const [key, item] of Object.entries(value)) inner.push([key, await this.#authored(item, step)]);
    if (isRecord(value)) return mapOf(Object.fromEntries(inner));
    const distinct = new Map(inner.map(([, shape]) => [JSON.stringify(shape), shape]));
    return { type: "array", items: either([...distinct.values()]) };
  }

  async #text(text: string, step: PlanStep | undefined): Promise<Shape> {
    let segments: Segment[];
    try {
      segments = this.checker.parts.evaluator.scan(text);
    } catch {
      return {};
    }
    const [first] = segments;
    if (segments.length !== 1 || first?.kind === "text" || first?.kind === "path") return TEXT;
    const read = (first as Placeholder).reads?.().find(({ whole }) => whole);
    const arrival = read && (await this.follow(read, step));
    return (!arrival?.missing && arrival?.shapes.at(-1)) || {};
  }
}

function shapeOfInput({ type, rest }: InputParameter): Shape {
  if (rest || type === undefined) return {};
  return { type: type === "list" ? "array" : type };
}

function functionAround({ block }: PlanStep): Block | undefined {
  return !block.owner ? undefined : block.owner.action?.does?.defines ? block : functionAround(block.owner);
}
