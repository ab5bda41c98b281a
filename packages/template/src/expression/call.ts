import { usable } from "@catalyst/definition";
import { didYouMean } from "@catalyst/definition/kit";
import type { AnyNode, CallExpression, MemberExpression } from "acorn";
import { kindOf } from "../variable.js";
import type { Builtin, Builtins } from "./builtin.js";
import { compileCallback } from "./callback.js";
import { compileItems, compileSet } from "./collections.js";
import { FUNCTIONS, NAMESPACES } from "./functions.js";
import { LIST_METHODS } from "./list-methods.js";
import { globalName, type Locals, type Program, type Run, SKIPPED, staticKey, unwrapped } from "./program.js";
import { compileGet, compileLogs } from "./scope-functions.js";
import { BIG_INTEGER_METHODS, BOOLEAN_METHODS, NUMBER_METHODS, PATTERN_METHODS, TEXT_METHODS } from "./text-methods.js";

const METHODS = [TEXT_METHODS, LIST_METHODS, NUMBER_METHODS, BOOLEAN_METHODS, PATTERN_METHODS];
const IMPURE = /^(?:Date\b|Math\.random$)/;

export function compileCall(node: CallExpression, locals: Locals, program: Program): Run {
  const { callee } = node;
  const name = globalName(callee, locals) ?? "";
  if (name === "get") return compileGet(node, locals, program);
  if (name === "logs") return compileLogs(node, locals, program);
  if (name === "raw") {
    throw program.refuse(node, "raw() takes one value, and must be the whole expression.", "Write raw(a ? b : c).");
  }
  const builtin = FUNCTIONS.get(name);
  if (builtin) {
    const args = compileItems(node.arguments, locals, program, (argument, index) => {
      if (name === "Array.from" && index === 0) return compileSet(argument, locals, program);
      return compileSpecial(argument, index, [builtin], locals, program);
    });
    return (frame) => builtin.call(undefined, args(frame), frame.budget);
  }
  if (callee.type === "MemberExpression" && !NAMESPACES.has(name.split(".")[0] as string)) {
    return compileMethod(node, callee, locals, program);
  }
  const guidance = IMPURE.test(name)
    ? "An expression must give the same value when a run is resumed. Use a `script` step."
    : didYouMean(name, ["get", "logs", "raw", ...FUNCTIONS.keys()]);
  throw program.refuse(callee, `${program.quote(callee)} is not a function that an expression can call.`, guidance);
}

function compileMethod(node: CallExpression, callee: MemberExpression, locals: Locals, program: Program): Run {
  const name = staticKey(callee.property, callee.computed) ?? "";
  const candidates = METHODS.flatMap((methods) => methods.get(name) ?? []);
  if (candidates.length === 0) {
    const known = METHODS.flatMap((methods) => [...methods.keys()]);
    const message = `${program.quote(callee.property)} is not a method that an expression can call.`;
    throw program.refuse(callee.property, message, didYouMean(name, known));
  }
  if (candidates.some(({ pattern }) => pattern === "always")) program.hasPattern = true;
  const owner = compilePattern(callee.object, locals, program) ?? program.compile(callee.object, locals);
  const args = compileItems(node.arguments, locals, program, (argument, index) =>
    compileSpecial(argument, index, candidates, locals, program),
  );
  return (frame) => {
    const self = owner(frame);
    if (self === SKIPPED || (callee.optional && (self === undefined || self === null))) return SKIPPED;
    const method = methodsOf(self)?.get(name);
    if (method) return usable(method.call(self, args(frame), frame.budget));
    if (node.optional && self !== undefined && self !== null) return SKIPPED;
    throw new TypeError(`${program.quote(callee.object)} is ${kindOf(self)}, so it has no ${name}().`);
  };
}

function methodsOf(value: unknown): Builtins | undefined {
  if (typeof value === "string") return TEXT_METHODS;
  if (typeof value === "number") return NUMBER_METHODS;
  if (typeof value === "bigint") return BIG_INTEGER_METHODS;
  if (typeof value === "boolean") return BOOLEAN_METHODS;
  if (Array.isArray(value)) return LIST_METHODS;
  return value instanceof RegExp ? PATTERN_METHODS : undefined;
}

/** Callbacks and patterns exist only as the arguments that are meant for them. Every other value is data. */
function compileSpecial(
  node: AnyNode,
  index: number,
  callees: Builtin[],
  locals: Locals,
  program: Program,
): Run | undefined {
  if (callees.every(({ callback }) => callback === index))
    return compileCallback(unwrapped(node), locals, program, { orders: callees.every(({ orders }) => orders) });
  return index === 0 && callees.every(({ pattern }) => pattern) ? compilePattern(node, locals, program) : undefined;
}

function compilePattern(wrapped: AnyNode, locals: Locals, program: Program): Run | undefined {
  const node = unwrapped(wrapped);
  if (node.type === "Literal" && node.regex) {
    const { pattern, flags } = node.regex;
    program.hasPattern = true;
    return () => new RegExp(pattern, flags);
  }
  const constructs = node.type === "NewExpression" || node.type === "CallExpression";
  if (!constructs || globalName(node.callee, locals) !== "RegExp") return undefined;
  program.hasPattern = true;
  const args = compileItems(node.arguments, locals, program);
  return (frame) => {
    const [pattern, flags] = frame.budget.convert(args(frame)) as [string, string?];
    return new RegExp(pattern, flags);
  };
}
