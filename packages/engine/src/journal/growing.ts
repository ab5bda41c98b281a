import { isRecord, stringifyJson } from "@catalyst/definition/kit";
import type { StepEnded, Stored, ValueGrew, Writes } from "./events.js";
import { referenceIn, TAG } from "./references.js";

/** Stands in a step's writes for the value that the variable's last `grow` event gave it. */
const GROWN = { [TAG]: { grown: true } };
/** A value with fewer items, keys or characters is written whole. */
const LONG = { entries: 32, characters: 2000 };
const VARIABLES_FOLLOWED = 16;

/** The last long value of each variable. `grown` says that a `grow` event made it. */
export type LongValues = Map<string, { value: Stored; grown: boolean }>;

/**
 * A loop that adds to a list, a map or a text would write all of it in each round. This gives the events that say only
 * what was added, and then `event` as it refers to them.
 */
export function shortened(last: LongValues, event: StepEnded): { growths: ValueGrew[]; event: StepEnded } {
  const growths: ValueGrew[] = [];
  const short = { ...event };
  short.writes = event.writes?.map(([name, value]): Writes[number] => {
    const before = typeof name === "string" ? last.get(name) : undefined;
    const added = before && addedTo(before.value, value);
    if (!before || added === undefined) return [name, value];
    if (lengthOf(added) > 0) growths.push({ type: "grow", name: name as string, added });
    // A release that does not know `grow` refuses it, and so never meets what refers to one.
    else if (!before.grown) return [name, value];
    if (lengthOf(short.value) === lengthOf(value) && addedTo(value, short.value) !== undefined)
      [short.value, short.valueIn] = [undefined, name as string];
    return [name, GROWN];
  });
  return { growths, event: short };
}

export function grow(last: LongValues, { name, added }: ValueGrew): void {
  const base = last.get(name)?.value;
  let value: Stored;
  if (Array.isArray(base)) value = base.concat(added);
  else value = typeof base === "string" ? base + added : { ...(base as object), ...(added as object) };
  last.set(name, { value, grown: true });
}

/** A `done` event's value and writes, whole. It notes the long ones among them. */
export function inFull(last: LongValues, event: StepEnded): Pick<StepEnded, "value" | "writes"> {
  const { value, valueIn, writes } = event;
  if (!writes) return event;
  const full = {
    value: valueIn === undefined ? value : last.get(valueIn)?.value,
    writes: writes.map(([name, one]): Writes[number] => [name, isGrown(one) ? last.get(name as string)?.value : one]),
  };
  for (const [name, value] of writes) {
    if (typeof name !== "string" || isGrown(value)) continue;
    last.delete(name);
    if (lengthOf(value) < (typeof value === "string" ? LONG.characters : LONG.entries)) continue;
    last.set(name, { value, grown: false });
    for (const oldest of last.keys()) if (last.size > VARIABLES_FOLLOWED) last.delete(oldest);
  }
  return full;
}

function isGrown(value: Stored): boolean {
  const reference = referenceIn(value);
  return reference !== undefined && "grown" in reference;
}

function lengthOf(value: Stored): number {
  if (typeof value === "string" || Array.isArray(value)) return value.length;
  return isRecord(value) ? Object.keys(value).length : 0;
}

/** What `value` has after all of `base`. Undefined unless it begins with that. */
function addedTo(base: Stored, value: Stored): Stored {
  if (typeof base === "string")
    return typeof value === "string" && value.startsWith(base) ? value.slice(base.length) : undefined;
  if (Array.isArray(base)) return Array.isArray(value) && begins(value, base) ? value.slice(base.length) : undefined;
  if (!isRecord(base) || !isRecord(value)) return undefined;
  const keys = Object.keys(base);
  if (!begins(Object.keys(value), keys) || !begins(Object.values(value), Object.values(base))) return undefined;
  return Object.fromEntries(Object.entries(value).slice(keys.length));
}

function begins(list: Stored[], start: Stored[]): boolean {
  if (list.length < start.length) return false;
  for (let at = 0; at < start.length; at++)
    if (list[at] !== start[at] && stringifyJson(list[at]) !== stringifyJson(start[at])) return false;
  return true;
}
