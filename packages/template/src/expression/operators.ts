import { hasProperty } from "../variable.js";
import type { Budget } from "./budget.js";

// Operands are any data, and JavaScript converts them by its own rules. `number` only satisfies the checker.
type Operator = (left: number, right: number, budget: Budget) => unknown;

function converting(operate: (left: number, right: number) => unknown): Operator {
  return (left, right, budget) => operate(budget.convert(left), budget.convert(right));
}

function add(left: number, right: number, budget: Budget): unknown {
  const sum = budget.convert(left) + budget.convert(right);
  budget.allow(budget.sizeOf(sum));
  return sum;
}

function strictlyEqual(left: unknown, right: unknown, budget: Budget): boolean {
  if (typeof left === "string" && typeof right === "string" && left.length === right.length) budget.read(left);
  return left === right;
}

function looselyEqual(left: unknown, right: unknown, budget: Budget): boolean {
  if (left === null || left === undefined) return right === null || right === undefined;
  if (right === null || right === undefined) return false;
  // biome-ignore lint/suspicious/noDoubleEquals: this is the author's own ==
  return budget.convert(left) == budget.convert(right);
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
  ["<", converting((left, right) => left < right)],
  ["<=", converting((left, right) => left <= right)],
  [">", converting((left, right) => left > right)],
  [">=", converting((left, right) => left >= right)],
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
  ["+", (operand, budget) => +budget.convert(operand)],
  ["~", (operand, budget) => ~budget.convert(operand)],
  ["typeof", (operand) => typeof operand],
]);
