import type { PathProtocol } from "@catalyst/definition";
import type { Trace } from "../masking/texts.js";
import type { Stored } from "./events.js";

export const TAG = "$catalyst";

export type Part = string | { secret: string; form?: string } | { folder: PathProtocol };

/**
 * What stands under `TAG`. A map of the user's that has that key or `$unusable` is stored as `entries`, so no value can
 * pose as a reference or as an unusable value.
 */
export type Reference =
  { text: Part[] } | { number: Part[] } | { integer: string } | { entries: [Stored, Stored][] } | { whole: string };

export function referenceIn(stored: Stored): Reference | undefined {
  const tagged = typeof stored === "object" && stored !== null && Object.hasOwn(stored, TAG);
  return tagged ? (Reflect.get(stored, TAG) as Reference) : undefined;
}

/** Adds the id of each secret text that a stored value refers to. */
export function traceOf(stored: Stored, ids: Trace = new Set()): Trace {
  if (typeof stored !== "object" || stored === null) return ids;
  const reference = referenceIn(stored);
  if (reference && "integer" in reference) return ids;
  if (reference && "whole" in reference) ids.add(reference.whole);
  else if (reference && !("entries" in reference)) {
    for (const part of "text" in reference ? reference.text : reference.number) {
      if (typeof part === "object" && "secret" in part) ids.add(part.secret);
    }
  } else for (const inner of reference?.entries ?? Object.values(stored)) traceOf(inner, ids);
  return ids;
}

/** Gives `list` itself where nothing changes. The items before `from` are left as they are. */
export function mapList(list: unknown[], change: (item: unknown) => unknown, from = 0): unknown[] {
  let copy = list;
  for (let at = from; at < list.length; at++) {
    const item = change(list[at]);
    if (item === list[at]) continue;
    if (copy === list) copy = [...list];
    copy[at] = item;
  }
  return copy;
}

export function mapValues(map: Record<string, unknown>, change: (value: unknown) => unknown): Record<string, unknown> {
  let copy = map;
  for (const key of Object.keys(map)) {
    const value = change(map[key]);
    if (value === map[key]) continue;
    if (copy === map) copy = { ...map };
    copy[key] = value;
  }
  return copy;
}
