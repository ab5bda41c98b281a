import { usable, type VariableUse } from "@catalyst/definition";
import { didYouMean } from "@catalyst/definition/kit";
import type { AnyNode, Expression, Identifier, MemberExpression, TemplateLiteral, UnaryExpression } from "acorn";
import { propertyOf, readOptional, readVariable } from "../variable.js";
import { compileCall } from "./call.js";
import { compileItems, compileMap } from "./collections.js";
import { CONSTANTS, FUNCTIONS, NAMESPACES } from "./functions.js";
import { BINARY, UNARY } from "./operators.js";
import {
  globalName,
  type Locals,
  literalValue,
  type Program,
  type Run,
  SKIPPED,
  staticKey,
  unwrapped,
} from "./program.js";
import { syntaxError } from "./syntax-error.js";

const MAX_NESTING = 300;
const USE_SCRIPT = "Expressions only read and compute. Do anything more in a `script` step.";

export interface Compiled {
  run: Run;
  uses: VariableUse[];
  raw: boolean;
  hasPattern: boolean;
}

/** Turns a syntax tree into closures. Whatever has no case here is refused, before anything runs. */
export function compile(tree: Expression, code: string, base: number): Compiled {
  let nesting = 0;
  const program: Program = {
    base,
    uses: [],
    hasPattern: false,
    slots: 0,
    compile(node, locals) {
      if (++nesting > MAX_NESTING) throw program.refuse(node, "This expression nests too deeply.");
      const run = compileNode(node, locals, program);
      nesting--;
      return (frame) => {
        frame.budget.step();
        return run(frame);
      };
    },
    quote: ({ start, end }) => (end - start > 60 ? `${code.slice(start, start + 60)}…` : code.slice(start, end)),
    refuse: ({ start, end }, message, guidance) =>
      syntaxError(message, base + start, end - start, guidance || USE_SCRIPT),
  };
  const spliced = rawArgument(unwrapped(tree));
  const run = program.compile(spliced ?? tree, new Map());
  const uses = program.uses.sort((a, b) => a.offset - b.offset);
  return { run, uses, raw: spliced !== undefined, hasPattern: program.hasPattern };
}

function rawArgument(node: AnyNode): AnyNode | undefined {
  if (node.type !== "CallExpression" || node.callee.type !== "Identifier") return undefined;
  return node.callee.name === "raw" && node.arguments.length === 1 ? node.arguments[0] : undefined;
}

function compileNode(node: AnyNode, locals: Locals, program: Program): Run {
  const inner = (child: AnyNode): Run => program.compile(child, locals);
  switch (node.type) {
    case "Literal": {
      if (node.regex)
        throw program.refuse(node, "A pattern is not a value.", "Call its test(), or pass it to match().");
      if (node.bigint !== undefined) break;
      const value = literalValue(node);
      return () => value;
    }
    case "Identifier":
      return compileName(node, locals, program);
    case "ParenthesizedExpression":
      return inner(node.expression);
    case "TemplateLiteral":
      return compileTemplate(node, node.expressions.map(inner));
    case "ArrayExpression": {
      const items = compileItems(node.elements, locals, program);
      return (frame) => frame.budget.made(items(frame));
    }
    case "ObjectExpression":
      return compileMap(node, locals, program);
    case "MemberExpression":
      return compileMember(node, locals, program);
    case "CallExpression":
      return compileCall(node, locals, program);
    case "ChainExpression": {
      const chain = inner(node.expression);
      return (frame) => {
        const value = chain(frame);
        return value === SKIPPED ? undefined : value;
      };
    }
    case "UnaryExpression":
      return compileUnary(node, locals, program);
    case "BinaryExpression": {
      const operate = BINARY.get(node.operator);
      if (!operate) break;
      const [left, right] = [inner(node.left), inner(node.right)];
      return (frame) => operate(left(frame) as number, right(frame) as number, frame.budget);
    }
    case "LogicalExpression": {
      const [left, right] = [inner(node.left), inner(node.right)];
      if (node.operator === "&&") return (frame) => left(frame) && right(frame);
      if (node.operator === "||") return (frame) => left(frame) || right(frame);
      return (frame) => left(frame) ?? right(frame);
    }
    case "ConditionalExpression": {
      const [test, yes, no] = [inner(node.test), inner(node.consequent), inner(node.alternate)];
      return (frame) => (test(frame) ? yes(frame) : no(frame));
    }
    case "AssignmentExpression":
      throw program.refuse(
        node,
        "An expression cannot assign.",
        "Compare with ===, or set a variable in a `var` step.",
      );
    case "ArrowFunctionExpression":
      throw program.refuse(node, "A function can only be the callback of a method such as map() or filter().");
  }
  throw program.refuse(node, `${program.quote(node)} is not allowed in an expression.`);
}

function compileName(node: Identifier, locals: Locals, program: Program, { optional = false } = {}): Run {
  const { name } = node;
  const slot = locals.get(name);
  if (slot !== undefined) return (frame) => usable(frame.locals[slot]);
  if (CONSTANTS.has(name)) return () => CONSTANTS.get(name);
  if (NAMESPACES.has(name)) throw program.refuse(node, `${name} is not a value.`, "Call one of its functions.");
  program.uses.push({
    name,
    offset: program.base + node.start,
    length: node.end - node.start,
    ...(optional && { optional }),
  });
  return optional ? ({ scope }) => readOptional(scope, name) : ({ scope }) => readVariable(scope, name);
}

function compileUnary(node: UnaryExpression, locals: Locals, program: Program): Run {
  const operate = UNARY.get(node.operator);
  if (!operate) throw program.refuse(node, `\`${node.operator}\` is not allowed in an expression.`);
  const argument = unwrapped(node.argument);
  const mayBeUnset = node.operator === "typeof" && argument.type === "Identifier";
  const operand = mayBeUnset
    ? compileName(argument, locals, program, { optional: true })
    : program.compile(argument, locals);
  return (frame) => operate(operand(frame) as number, frame.budget);
}

function compileTemplate({ quasis }: TemplateLiteral, values: Run[]): Run {
  return (frame) => {
    let text = "";
    for (const [index, { value }] of quasis.entries()) {
      const next = values[index];
      text += `${value.cooked}${next ? frame.budget.convert(next(frame)) : ""}`;
      frame.budget.allow(text.length);
    }
    return text;
  };
}

function compileMember(node: MemberExpression, locals: Locals, program: Program): Run {
  const name = globalName(node, locals) ?? "";
  if (CONSTANTS.has(name)) return () => CONSTANTS.get(name);
  if (NAMESPACES.has(name.split(".")[0] as string)) {
    const guidance = FUNCTIONS.has(name) ? `Call it: ${name}(…).` : didYouMean(name, CONSTANTS.keys());
    throw program.refuse(node, `${name} is not a value that an expression can read.`, guidance);
  }
  const fixed = staticKey(node.property, node.computed);
  const key = fixed === undefined ? program.compile(node.property, locals) : () => fixed;
  let owner: Run;
  if (fixed !== undefined && name === `inputs.${fixed}`) {
    const { start, end } = node.property;
    program.uses.push({ name: fixed, offset: program.base + start, length: end - start, input: true });
    owner = ({ scope }) => readVariable(scope, "inputs");
  } else owner = program.compile(node.object, locals);

  return (frame) => {
    const value = owner(frame);
    if (value === SKIPPED) return SKIPPED;
    if (value !== undefined && value !== null) return propertyOf(value, String(frame.budget.convert(key(frame))));
    if (node.optional) return SKIPPED;
    throw new TypeError(`${program.quote(node.object)} is ${value}, so it has no ${program.quote(node.property)}.`);
  };
}
