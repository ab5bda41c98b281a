import { CatalystError } from "./error.js";

/** Stands where output was too long or was not text. The step succeeds; using this value is the error. */
export interface UnusableValue {
  $unusable: { code: string; message: string; guidance: string };
}

export function unusableValue(code: string, message: string, guidance: string): UnusableValue {
  return { $unusable: { code, message, guidance } };
}

export function isUnusable(value: unknown): value is UnusableValue {
  return isRecord(value) && isRecord(value.$unusable);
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
  return typeof value === "object" ? JSON.stringify(value, (_key, inner: unknown) => usable(inner)) : String(value);
}
