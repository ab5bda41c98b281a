import { CatalystError, unusableValue } from "@catalyst/definition";
import { isBigInteger, isRecord, isUnusable } from "@catalyst/definition/kit";
import { knownStartOf } from "./long-lists.js";

const DEEPEST = 1000;

/**
 * A value as the journal would give it back, so that a live run and a resumed one see the same. A copy, too: an action
 * cannot change what it has returned.
 */
export function toData(value: unknown, depth = 0): unknown {
  if (typeof value === "string" || typeof value === "boolean" || value === undefined || value === null) return value;
  if (typeof value === "number") return Number.isFinite(value) ? value + 0 : null;
  if (isBigInteger(value)) return value;
  if (typeof value !== "object") throw notData(`a ${typeof value}`);
  if (isUnusable(value)) return value;
  if (depth > DEEPEST) throw notData("itself, or is nested too deeply");
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) throw notData("bytes");
  if ("toJSON" in value && typeof value.toJSON === "function") return toData(value.toJSON(), depth + 1);
  if (value instanceof Map || value instanceof Set) throw notData(`a ${value.constructor.name}`);
  if (Array.isArray(value)) return Array.from(value, (item) => toData(item, depth + 1) ?? null);
  const entries = Object.entries(value).filter(([, inner]) => inner !== undefined && typeof inner !== "function");
  return Object.fromEntries(entries.map(([key, inner]) => [key, toData(inner, depth + 1)]));
}

function notData(what: string): CatalystError {
  return new CatalystError(`The value holds ${what}.`, "ValueNotData", "A step's value must be text or JSON data.");
}

/** About how many bytes `data` takes. It stops counting past `enough`. */
export function sizeOf(data: unknown, enough = Number.POSITIVE_INFINITY): number {
  if (typeof data === "string") return data.length;
  if (typeof data !== "object" || data === null) return 4;
  if (Array.isArray(data)) return sizeOfList(data, enough);
  let size = 2;
  for (const key of Object.keys(data)) {
    size += key.length + sizeOf((data as Record<string, unknown>)[key], enough - size);
    if (size > enough) break;
  }
  return size;
}

function sizeOfList(list: unknown[], enough: number): number {
  const start = knownStartOf(list);
  let { count, size } = start?.measured ?? { count: 0, size: 2 };
  while (count < list.length && size <= enough) size += 1 + sizeOf(list[count++], enough - size);
  if (start && size <= enough) start.measured = { count, size };
  return size;
}

/** `data`, or a stand-in that is an error to use. Each field of a map counts alone, as `stdout` and `stderr` do. */
export function withinLimit(data: unknown, limit: number, step: string): unknown {
  if (typeof data !== "object" && sizeOf(data) <= limit) return data;
  const fields = typeof data === "object" && data !== null && !Array.isArray(data) ? Object.values(data) : [data];
  const fits = fields.every((field) => sizeOf(field, limit) <= limit) && sizeOf(data, 3 * limit) <= 3 * limit;
  if (fits || isUnusable(data)) return data;
  return unusableValue(
    "ValueTooLarge",
    `The value of "${step}" is over the limit of ${limit} bytes.`,
    "Pass large data through a file, or raise limits.valueBytes in .xe/config.yaml.",
  );
}

/** A named flow's value is in its event twice, and Node's longest text has 512 MB. */
const GATHERED_MB = 250;

/** A flow's value, with a stand-in for each field that is too large. So the counts of a loop outlive its `results`. */
export function gatheredWithinLimit(data: unknown, step: string): unknown {
  const limit = GATHERED_MB * 1024 * 1024;
  if (sizeOf(data, limit) <= limit) return data;
  const standIn = unusableValue(
    "ValueTooLarge",
    `The value of "${step}" is over the limit of ${GATHERED_MB} MB for all that a flow gathers.`,
    "Pass large data through files, and keep their paths in variables.",
  );
  if (!isRecord(data)) return standIn;
  const share = limit / Object.keys(data).length;
  return Object.fromEntries(
    Object.entries(data).map(([key, field]) => [key, sizeOf(field, share) <= share ? field : standIn]),
  );
}

/** What a message calls the type of a value. */
export function typeName(value: unknown): string {
  if (value === undefined || value === null) return "nothing";
  if (Array.isArray(value)) return "a list";
  return { string: "text", bigint: "a number", object: "a map" }[typeof value as string] ?? `a ${typeof value}`;
}
