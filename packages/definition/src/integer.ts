/**
 * Whether `value` is an integer beyond 2^53 that is held as a bigint, so that it keeps its digits. Data holds no
 * smaller bigint.
 */
export function isBigInteger(value: unknown): value is bigint {
  return typeof value === "bigint" && !Number.isSafeInteger(Number(value));
}

/** Whether `value` is a number to a playbook, which makes no difference between a double and a bigint. */
export function isNumeric(value: unknown): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

/** As `Number(text)`, but a bigint where that would print as other digits than those of a whole number in `text`. */
export function exactNumber(text: string): number | bigint {
  const double = Number(text);
  if (Number.isSafeInteger(double) || !/^\s*(?:[-+]?\d+|0x[\da-f]+|0o[0-7]+)\s*$/i.test(text)) return double;
  const integer = BigInt(text);
  return String(integer) === String(double) ? double : integer;
}

/** A number for comparing. A double beyond 2^53 stands for the digits that it prints as, and not for its binary value. */
export function comparable(value: number | bigint): number | bigint {
  return Number.isSafeInteger(value) || !/^-?\d+$/.test(String(value)) ? value : BigInt(String(value));
}
