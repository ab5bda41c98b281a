import type { CatalystError, TemplateScope, VariableUse } from "@catalyst/definition";
import { exactNumber } from "@catalyst/definition/kit";
import type { AnyNode, Literal } from "acorn";
import type { Budget } from "./budget.js";

/** The state of one evaluation. */
export interface Frame {
  scope: TemplateScope;
  budget: Budget;
  /** Callback parameters, by slot. A callback cannot call itself, so one slot for each is enough. */
  locals: unknown[];
}

export type Run = (frame: Frame) => unknown;

/** The slots of the callback parameters that a node can see. */
export type Locals = ReadonlyMap<string, number>;

/** What the parts of the compiler share while they turn one expression into closures. */
export interface Program {
  /** Where the expression's code begins in the scanned text. */
  readonly base: number;
  readonly uses: VariableUse[];
  hasPattern: boolean;
  slots: number;
  compile(node: AnyNode, locals: Locals): Run;
  /** The node's source, shortened for a message. */
  quote(node: AnyNode): string;
  refuse(node: AnyNode, message: string, guidance?: string): CatalystError;
}

/** What a link of `a?.b.c` gives once the chain is cut short. It never leaves the chain. */
export const SKIPPED = Symbol("skipped");

export function unwrapped(node: AnyNode): AnyNode {
  let inner = node;
  while (inner.type === "ParenthesizedExpression") inner = inner.expression;
  return inner;
}

/** The key of `a.key` or `a['key']`. */
export function staticKey(key: AnyNode, computed: boolean): string | undefined {
  if (key.type === "Identifier") return computed ? undefined : key.name;
  return key.type === "Literal" && !key.regex ? String(literalValue(key)) : undefined;
}

/** The parser has rounded a long integer, so that is read again from its text. */
export function literalValue({ value, raw = "" }: Literal): unknown {
  return typeof value === "number" && !Number.isSafeInteger(value) ? exactNumber(raw.replaceAll("_", "")) : value;
}

/** `name` or `name.key`, where `name` is not a callback's parameter. */
export function globalName(node: AnyNode, locals: Locals): string | undefined {
  if (node.type === "Identifier") return locals.has(node.name) ? undefined : node.name;
  if (node.type !== "MemberExpression" || node.object.type !== "Identifier") return undefined;
  const key = staticKey(node.property, node.computed);
  return key === undefined || locals.has(node.object.name) ? undefined : `${node.object.name}.${key}`;
}
