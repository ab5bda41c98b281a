import { hasProperty } from "../variable.js";
import type { Budget } from "./budget.js";
import { asDouble, forComparing, isSame } from "./numbers.js";

// Operands are any data, and JavaScript converts them by its own rules. `number` only satisfies the checker.
type Operator = (left: number, right: number, budget: Budget) => unknown;

function converting(operate: (left: number, right: number) => unknown): Operator {
  return (left, right, budget) => operate(asDouble(budget.convert(left)), asDouble(budget.convert(right)));
}

function comparing(operate: (left: number, right: number) => boolean): Operator {
  return (left, right, budget) =>
    operate(...(forComparing(budget.convert(left), budget.convert(right)) as [number, number]));
}

/** Whether `+` makes text of this operand and of the other. */
function joins(operand: unknown): boolean {
  return typeof operand === "string" || (typeof operand === "object" && operand !== null);
}

function add(left: number, right: number, budget: Budget): unknown {
  budget.convert(left);
  budget.convert(right);
  const sum = joins(left) || joins(right) ? left + right : asDouble(left) + asDouble(right);
  budget.allow(budget.sizeOf(sum));
  return sum;
}

function strictlyEqual(left: unknown, right: unknown, budget: Budget): boolean {
  if (typeof left === "string" && typeof right === "string" && left.length === right.length) budget.read(left);
  return isSame(left, right);
}

function looselyEqual(left: unknown, right: unknown, budget: Budget): boolean {
  if (left === null || left === undefined) return right === null || right === undefined;
  if (right === null || right === undefined) return false;
  const [first, second] = forComparing(budget.convert(left), budget.convert(right));
  // biome-ignore lint/suspicious/noDoubleEquals: this is the author's own ==
  return first == second;
}

function has(key: unknown, owner: unknown, budget: Budget): boolean {
  if (typeof owner !== "object" || owner === null) throw new TypeError("`in` needs a map or a list on its right.");
  return hasProperty(owner, String(budget.convert(key)));
}

export const BINARY: ReadonlyMap<string, Operator> = new Map<string, Operator>([
  ["+", add],
  ["-", converting((left, right) => left - right)],
  ["*", converting((left, right) => left * right)],
  ["/", converting((left, right) => left / right)],
  ["%", converting((left, right) => left % right)],
  ["**", converting((left, right) => left ** right)],
  ["<", comparing((left, right) => left < right)],
  ["<=", comparing((left, right) => left <= right)],
  [">", comparing((left, right) => left > right)],
  [">=", comparing((left, right) => left >= right)],
  ["&", converting((left, right) => left & right)],
  ["|", converting((left, right) => left | right)],
  ["^", converting((left, right) => left ^ right)],
  ["<<", converting((left, right) => left << right)],
  [">>", converting((left, right) => left >> right)],
  [">>>", converting((left, right) => left >>> right)],
  ["===", strictlyEqual],
  ["!==", (left, right, budget) => !strictlyEqual(left, right, budget)],
  ["==", looselyEqual],
  ["!=", (left, right, budget) => !looselyEqual(left, right, budget)],
  ["in", has],
]);

type UnaryOperator = (operand: number, budget: Budget) => unknown;

export const UNARY: ReadonlyMap<string, UnaryOperator> = new Map<string, UnaryOperator>([
  ["!", (operand) => !operand],
  ["-", (operand, budget) => -budget.convert(operand)],
  ["+", (operand, budget) => +asDouble(budget.convert(operand))],
  ["~", (operand, budget) => ~asDouble(budget.convert(operand))],
  ["typeof", (operand) => (typeof operand === "bigint" ? "number" : typeof operand)],
]);
