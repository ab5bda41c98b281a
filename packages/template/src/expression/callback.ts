import type { AnyNode, ArrowFunctionExpression } from "acorn";
import { propertyOf } from "../variable.js";
import { FUNCTIONS } from "./functions.js";
import { order } from "./numbers.js";
import { type Frame, globalName, type Locals, type Program, type Run, staticKey, unwrapped } from "./program.js";

type Bind = (frame: Frame, value: unknown) => void;

/** An arrow function, or a built-in as in `filter(Boolean)`. Undefined for any other node. */
export function compileCallback(
  node: AnyNode,
  locals: Locals,
  program: Program,
  { orders = false } = {},
): Run | undefined {
  if (node.type === "ArrowFunctionExpression")
    return compileArrow(node, locals, program, orders ? compileOrder : program.compile);
  const builtin = FUNCTIONS.get(globalName(node, locals) ?? "");
  if (!builtin) return undefined;
  return ({ budget }) =>
    (item: unknown) => {
      budget.step();
      return builtin.call(undefined, [item], budget);
    };
}

function compileArrow(
  node: ArrowFunctionExpression,
  outer: Locals,
  program: Program,
  compileBody: (body: AnyNode, locals: Locals, program: Program) => Run,
): Run {
  if (node.async || node.body.type === "BlockStatement") {
    const guidance = "Write item => item.name, or item => ({ name: item }) for a map.";
    throw program.refuse(node, "A callback must be one plain expression.", guidance);
  }
  const locals = new Map(outer);
  const parameters = node.params.map((parameter) => compileParameter(parameter, locals, program));
  const body = compileBody(node.body, locals, program);
  return (frame) =>
    (...args: unknown[]) => {
      for (const [index, bind] of parameters.entries()) bind(frame, args[index]);
      return body(frame);
    };
}

/** In a sort, `a.id - b.id` is a comparison, and in doubles two big integers that are close would tie. */
function compileOrder(body: AnyNode, locals: Locals, program: Program): Run {
  const node = unwrapped(body);
  if (node.type !== "BinaryExpression" || node.operator !== "-") return program.compile(body, locals);
  const [left, right] = [program.compile(node.left, locals), program.compile(node.right, locals)];
  return (frame) => order(frame.budget.convert(left(frame)), frame.budget.convert(right(frame)));
}

/** Adds the parameter's names to `locals`. */
function compileParameter(node: AnyNode, locals: Map<string, number>, program: Program): Bind {
  if (node.type === "Identifier") {
    const slot = program.slots++;
    locals.set(node.name, slot);
    return (frame, value) => {
      frame.locals[slot] = value;
    };
  }
  if (node.type === "AssignmentPattern") {
    const fallback = program.compile(node.right, locals);
    const bind = compileParameter(node.left, locals, program);
    return (frame, value) => bind(frame, value === undefined ? fallback(frame) : value);
  }
  const unsupported = (at: AnyNode): Error => program.refuse(at, `${program.quote(at)} cannot be a parameter here.`);
  const fields: [string, Bind][] = [];
  if (node.type === "ArrayPattern") {
    for (const [index, element] of node.elements.entries()) {
      if (element) fields.push([String(index), compileParameter(element, locals, program)]);
    }
  } else if (node.type === "ObjectPattern") {
    for (const property of node.properties) {
      const key = property.type === "Property" ? staticKey(property.key, property.computed) : undefined;
      if (property.type !== "Property" || key === undefined) throw unsupported(property);
      fields.push([key, compileParameter(property.value, locals, program)]);
    }
  } else throw unsupported(node);
  return (frame, value) => {
    if (value === undefined || value === null) throw new TypeError(`${program.quote(node)} was given ${value}.`);
    for (const [key, bind] of fields) bind(frame, propertyOf(value, key));
  };
}
