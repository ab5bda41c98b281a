import type { Place } from "./node.js";
import type { Source } from "./source.js";

const KEY_AND_VALUE = /^ *(?:- +)*(?:[\w.$-]+: +|- +)(?=\S)/;
const PLACEHOLDER = /\$?\{\{[^{}]*\}\}/g;

/** The stretch that its author meant as text, and that YAML gave up on at `position`. */
export function unquotedText(text: string, line: Required<Place>, position: number): Required<Place> | undefined {
  const content = text.slice(line.start, line.end);
  const lead = KEY_AND_VALUE.exec(content)?.[0].length;
  if (lead === undefined || position < line.start + lead) return undefined;
  const value = withoutComment(content.slice(lead));
  const start = line.start + lead;
  const whole = { start, end: start + value.length };
  if (value.startsWith("{{")) return whole;
  if (/^[[{]/.test(value)) {
    if (/^\[\[? .* \]\]? +[^\s,\]}]/.test(value)) return whole;
    const last = [...value.matchAll(PLACEHOLDER)].findLast(({ index }) => start + index <= position);
    return last && position <= start + last.index + last[0].length ? flowItem(value, last, start) : undefined;
  }
  if (/^("[^"]*"|'[^']*')[^,\]}]/.test(value) || /^[`@%]/.test(value)) return whole;
  return /^[^"'|>]/.test(value) && /:( |$)/.test(value) ? whole : undefined;
}

/** Reports text that needs quotes, and shows it with them. */
export function reportUnquoted(source: Source, place: Required<Place>): void {
  const value = source.text.slice(place.start, place.end);
  const quoted = /["\\]/.test(value) ? `'${value.replaceAll("'", "''")}'` : `"${value}"`;
  const before = source.text.slice(Math.max(source.lineAt(place.start).start, place.start - 80), place.start);
  const guidance = `Put it in quotes: ${before.trimStart()}${quoted}`;
  if (/^\$?\{\{/.test(value)) {
    source.report(place, "UnquotedPlaceholder", "YAML reads this placeholder as syntax, not as text.", guidance);
  } else {
    const symbol = /^[\w$./]/.test(value) ? (/: |:$|\{\{/.exec(value)?.[0] ?? value[0]) : value[0];
    source.report(
      place,
      "UnquotedText",
      `YAML reads the ${JSON.stringify(symbol)} here as syntax, not as text.`,
      guidance,
    );
  }
}

export function withoutComment(value: string): string {
  const comment = value.indexOf(" #");
  return (comment < 0 ? value : value.slice(0, comment)).trimEnd();
}

/** The whole item of a `[list]` or `{map}` that holds a placeholder. */
function flowItem(value: string, placeholder: RegExpExecArray, offset: number): Required<Place> {
  const hidden = value.replace(PLACEHOLDER, (match) => "x".repeat(match.length));
  const before = hidden.slice(0, placeholder.index);
  const from = Math.max(...["[", "{", ",", ": "].map((mark) => before.lastIndexOf(mark))) + 1;
  const item = (/^[^,\]}]*/.exec(hidden.slice(from)) as RegExpExecArray)[0];
  const start = offset + from + item.length - item.trimStart().length;
  return { start, end: start + item.trim().length };
}
