import { CatalystError, textOf } from "@catalyst/definition";
import type { MarkedScript, Slot } from "@catalyst/definition/kit";
import type { HereDoc } from "unbash";
import { admit, type Environment, invalidValue } from "./admit.js";
import type { BoundScript, Variable } from "./deliver.js";
import { type Edit, withEdits } from "./edit.js";
import { strictEdits } from "./old-bash.js";
import type { Place, Rule } from "./place.js";
import { Survey } from "./survey.js";

const RULES: Record<Rule, { allowed: RegExp; reason: string }> = {
  integer: { allowed: /^\s*[-+]?\d+\s*$/, reason: "stands where bash does arithmetic, so it must be an integer" },
  name: { allowed: /^[\w-]*$/, reason: "stands for a variable or a descriptor, so it must be a plain name or number" },
  "not-array": { allowed: /^(?!\()/, reason: 'is declared as an array, so it cannot begin with "("' },
};

/** Puts a reference that suits its place where each placeholder was. No value ever becomes part of the script. */
export function bind(script: MarkedScript, env: Environment, strict: boolean): BoundScript {
  const { places, errors, tree } = new Survey(script);
  const variables: Variable[] = [];
  const edits: Edit[] = [];
  const oldEdits: Edit[] = [];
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
    else {
      const list = Array.isArray(value);
      edits.push(reference(script.text, slot, place, list ? `\${${slot.marker}[@]}` : undefined));
      oldEdits.push(oldReference(script.text, slot, place, value));
    }
  }
  const oldBashRefusal = admit(script, variables, env);
  const unquoted = [...hereDocs].flatMap((hereDoc) => unquote(hereDoc, script));
  const text = withEdits(script.text, [...edits, ...unquoted]);
  if (strict && errors.length === 0) oldEdits.push(...strictEdits(tree));
  const oldText = withEdits(script.text, [...oldEdits, ...unquoted]);
  return { text, oldText: oldText === text ? undefined : oldText, variables, oldBashRefusal };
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

function reference(script: string, { marker, start }: Slot, { quoting }: Place, expansion = `\${${marker}}`): Edit {
  const end = start + marker.length;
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

/** Before 4.4, an empty list is unbound under `set -u`. Before 4.3, quotes in "${x/a/b}" become part of its result. */
function oldReference(script: string, slot: Slot, place: Place, value: string | string[]): Edit {
  const { marker } = slot;
  const unquoted: Place = { ...place, quoting: "double" };
  if (!Array.isArray(value)) return reference(script, slot, place.inQuotedReplacement ? unquoted : place);
  if (value.length > 0) return reference(script, slot, place, `\${${marker}[@]}`);
  return reference(script, slot, unquoted, `\${${marker}[@]+}`);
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
