import { CatalystError } from "./error.js";
import { stringifyJson } from "./json.js";

/** Stands where output was too long or was not text. The step succeeds; using this value is the error. */
export interface UnusableValue {
  $unusable: { code: string; message: string; guidance: string };
}

// Data of the same shape, such as a reply or a file may hold, lacks this mark.
const UNUSABLE = Symbol.for("catalyst.unusable");

export function unusableValue(code: string, message: string, guidance: string): UnusableValue {
  return Object.defineProperty({ $unusable: { code, message, guidance } }, UNUSABLE, { value: true });
}

export function isUnusable(value: unknown): value is UnusableValue {
  return isRecord(value) && UNUSABLE in value;
}

/** Throws if `value` itself is unusable, and otherwise returns it. */
export function usable<T>(value: T | UnusableValue): T {
  if (!isUnusable(value)) return value;
  const { message, code, guidance } = value.$unusable;
  throw new CatalystError(String(message), String(code), String(guidance));
}

/** Whether `value` is a map: an object that is neither a list nor null. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A value as it appears inside other text: a list or a map as JSON, and nothing as empty text. */
export function textOf(value: unknown): string {
  if (value === undefined || value === null) return "";
  return typeof value === "object" ? stringifyJson(value, (_key, inner: unknown) => usable(inner)) : String(value);
}
