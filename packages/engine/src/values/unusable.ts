import { type UnusableValue, unusableValue } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";

/** The unusable value that this data spells out, if it has that very shape. JSON drops the mark of a real one. */
export function unusableFrom(data: Record<string, unknown>): UnusableValue | undefined {
  if (!isRecord(data.$unusable) || Object.keys(data).length > 1) return undefined;
  const { code, message, guidance } = data.$unusable;
  const whole = typeof code === "string" && typeof message === "string" && typeof guidance === "string";
  return whole ? unusableValue(code, message, guidance) : undefined;
}

/** Marks the unusable values in a result of an action whose package makes them without the mark. */
export function withUnusableMarked(data: unknown): unknown {
  if (Array.isArray(data)) return data.map(withUnusableMarked);
  if (!isRecord(data)) return data;
  return (
    unusableFrom(data) ??
    Object.fromEntries(Object.entries(data).map(([key, inner]) => [key, withUnusableMarked(inner)]))
  );
}
