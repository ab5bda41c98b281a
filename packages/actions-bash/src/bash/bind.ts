import { CatalystError, textOf } from "@catalyst/definition";
import type { MarkedScript, Slot } from "@catalyst/definition/kit";
import type { HereDoc } from "unbash";
import { admit, type Environment, invalidValue } from "./admit.js";
import type { BoundScript, Variable } from "./deliver.js";
import type { Place, Rule } from "./place.js";
import { Survey } from "./survey.js";

const RULES: Record<Rule, { allowed: RegExp; reason: string }> = {
  integer: { allowed: /^\s*[-+]?\d+\s*$/, reason: "stands where bash does arithmetic, so it must be an integer" },
  name: { allowed: /^[\w-]*$/, reason: "stands for a variable or a descriptor, so it must be a plain name or number" },
  "not-array": { allowed: /^(?!\()/, reason: 'is declared as an array, so it cannot begin with "("' },
};

interface Edit {
  start: number;
  end: number;
  text: string;
}

/** Puts a reference that suits its place where each placeholder was. No value ever becomes part of the script. */
export function bind(script: MarkedScript, env: Environment): BoundScript {
  const { places, errors } = new Survey(script);
  const variables: Variable[] = [];
  const edits: Edit[] = [];
  const hereDocs = new Set<HereDoc>();
  for (const [slot, place] of places) {
    if (place.impossible) {
      if (errors[0]) throw new CatalystError(`The script is not valid bash: ${errors[0].message}.`, "BashSyntaxError");
      const { message, code, guidance } = impossiblePlace(slot, place.impossible);
      throw new CatalystError(message, code, guidance);
    }
    const value = valueFor(slot, place);
    variables.push({ name: slot.marker, value, source: slot.source });
    if (place.hereDoc) hereDocs.add(place.hereDoc);
    else edits.push(reference(script.text, slot, place, Array.isArray(value)));
  }
  const oldBashRefusal = admit(script, variables, env);
  for (const hereDoc of hereDocs) edits.push(...unquote(hereDoc, script));

  let text = "";
  let position = 0;
  for (const edit of edits.sort((a, b) => a.start - b.start)) {
    text += script.text.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return { text: text + script.text.slice(position), variables, oldBashRefusal };
}

export function impossiblePlace({ source }: Slot, place: string): { code: string; message: string; guidance: string } {
  return {
    code: "BashInvalidPlaceholder",
    message: `${source} cannot be bound in ${place}.`,
    guidance: 'Move it, or use `declare "{{name}}=…"` to name a variable. To paste it as code, write ${{ raw(…) }}.',
  };
}

function valueFor({ value, source }: Slot, { words, rule }: Place): string | string[] {
  const checked = (item: unknown): string => {
    const text = textOf(item);
    if (rule && !RULES[rule].allowed.test(text)) throw invalidValue(source, RULES[rule].reason);
    // A number that a command printed ends in a line break.
    return rule === "integer" ? text.trim() : text;
  };
  return words && Array.isArray(value) ? value.map(checked) : checked(value);
}

function reference(script: string, { marker, start }: Slot, { quoting }: Place, list: boolean): Edit {
  const end = start + marker.length;
  const expansion = list ? `\${${marker}[@]}` : `\${${marker}}`;
  if (quoting === "single") return { start, end, text: `'"${expansion}"'` };
  let text = quoting === "ansi" ? `'"${expansion}"$'` : quoting === "bare" ? `"${expansion}"` : expansion;
  // A lone backslash or dollar sign just before the placeholder would combine with the reference. It stays as text.
  if (isEscaped(script, start)) text = `\\${text}`;
  else if (quoting !== "ansi" && script[start - 1] === "$" && !isEscaped(script, start - 1)) {
    const isPid = script[start - 2] === "$" && !isEscaped(script, start - 2);
    if (!isPid) return { start: start - 1, end, text: `\\$${text}` };
  }
  return { start, end, text };
}

function isEscaped(script: string, position: number): boolean {
  let backslashes = 0;
  while (script[position - backslashes - 1] === "\\") backslashes++;
  return backslashes % 2 === 1;
}

/** Nothing expands under a quoted delimiter. So the delimiter loses its quotes, and the authored text is escaped. */
function unquote({ delimiter, body, closing }: HereDoc, script: MarkedScript): Edit[] {
  let text = script.text.slice(body.pos, body.end).replace(/[\\$`]/g, "\\$&");
  for (const { marker } of script.slotsIn(text)) text = text.replace(marker, () => `\${${marker}}`);
  const ends = [delimiter, closing].flatMap((range) => range ?? []);
  return [
    { start: body.pos, end: body.end, text },
    ...ends.map(({ pos, end }) => ({ start: pos, end, text: `${script.prefix}end` })),
  ];
}
