import { type ActionMetadata, textOf } from "@catalyst/definition";
import { isNumeric, isRecord, isUnusable, stringifyJson } from "@catalyst/definition/kit";

const LONGEST = 120;

/** The part of a config that says what its step does, such as a command. */
export function subjectOf(action: ActionMetadata | undefined, config: unknown): unknown {
  return isRecord(config) ? config[action?.primaryProperty ?? ""] : config;
}

/** What people see for a step that has neither a label nor a name. `subject` must be masked, since it may be cut. */
export function describeSubject(action: string, subject: unknown): string {
  const parts = isRecord(subject) && Array.isArray(subject.parts) ? subject.parts : undefined;
  const text = parts ? parts.map((part) => ("text" in part ? part.text : shown(part.value))).join("") : subject;
  const line = typeof text === "string" || isNumeric(text) ? oneLine(String(text)) : "";
  return line === "" ? action : `${action}: ${line}`;
}

/** What people see for an item of a list. It must be masked too. */
export function describeItem(item: unknown): string {
  const own = isRecord(item)
    ? [item.name, item.title, item.id].find((field) => typeof field === "string" || isNumeric(field))
    : undefined;
  return oneLine(shown(own ?? item));
}

/** The first line of a text, without control characters, which could steer a terminal. */
export function oneLine(text: string): string {
  const [first = "", ...rest] = text
    .trim()
    .slice(0, 10 * LONGEST)
    .split(/\r?\n/);
  // The same as `\p{Cc}`, which would load Unicode's tables for every run.
  const line = first.replace(/[^ -~\xa0-\uffff]/g, " ").trim();
  return rest.length > 0 || line.length > LONGEST ? `${line.slice(0, LONGEST)} …` : line;
}

function shown(value: unknown): string {
  return typeof value === "object" && value !== null
    ? stringifyJson(value, (_key, inner) => (isUnusable(inner) ? "…" : inner))
    : textOf(value);
}
