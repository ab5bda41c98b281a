import { comparable, exactNumber, isNumeric } from "@catalyst/definition/kit";

/** Arithmetic is done in doubles. Any other operand is left for JavaScript to convert. */
export function asDouble<T>(value: T): T | number {
  return typeof value === "bigint" ? Number(value) : value;
}

function isLarge(value: unknown): boolean {
  return typeof value === "bigint" || (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER);
}

/** Two operands, of which JavaScript's own comparison then goes by every digit. */
export function forComparing(left: unknown, right: unknown): [unknown, unknown] {
  if (!isLarge(left) && !isLarge(right)) return [left, right];
  const exact = (value: unknown): unknown => {
    const number = typeof value === "string" ? exactNumber(value) : value;
    return isNumeric(number) ? comparable(number) : number;
  };
  return [exact(left), exact(right)];
}

/** As `===`. A big integer also equals the text of its digits, which is what a `var` makes of one. */
export function isSame(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  const plain = typeof left !== "object" && typeof right !== "object";
  return plain && (isLarge(left) || isLarge(right)) && /^-?\d+$/.test(String(left)) && String(left) === String(right);
}

/** As `Number()`. */
export function toNumber(value: unknown): number | bigint {
  if (typeof value === "string") return exactNumber(value);
  return typeof value === "bigint" ? value : Number(value);
}

/** What `parseInt` or `parseFloat` has read from `source`, with all the digits that it begins with. */
export function withLeadingDigits(parsed: number, source: unknown): number | bigint {
  const digits = isLarge(parsed) ? /^\s*[-+]?\d+/.exec(String(source))?.[0] : undefined;
  return digits !== undefined && Number(digits) === parsed ? exactNumber(digits) : parsed;
}

/** As `left - right`, but it is 0 only for the same digits. */
export function order(left: unknown, right: unknown): number {
  const [first, second] = forComparing(left, right);
  if (typeof first === "bigint" && typeof second === "bigint") return Number(first - second);
  return Number(first) - Number(second);
}
