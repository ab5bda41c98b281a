import { contentOf, demandInteger, expose, mentions } from "./dangers.js";
import { expandAgain } from "./expand.js";
import { keyOf, read, write } from "./names.js";
import type { Shell } from "./shell.js";
import {
  ANYTHING,
  after,
  hasValue,
  marksIn,
  type Text,
  traceOf,
  tracesIn,
  WRITTEN_BRACKET,
  withoutQuoted,
} from "./text.js";
import { merge } from "./variables.js";

const NAME = /(?<![\w#$])[A-Za-z_]\w*/g;
const ASSIGNS = /^\s*(?:\+\+|--|(?:[-+*/%&|^]|<<|>>)?=(?!=))/;

/**
 * Follows arithmetic, which reads each name as a variable and what that holds as more arithmetic, and expands each
 * subscript again. `written` says that the script has it as such, like `$((…))`, where a stored value must be an integer.
 */
export function evaluate(shell: Shell, text: Text, { written = false } = {}): void {
  const strict = written && shell.evaluating.size === 0;
  for (const form of text) {
    shell.within(`arithmetic ${form}`, () => {
      const rest = followNames(shell, form, strict);
      if (!hasValue([rest])) return;
      if (strict) demandInteger(shell, [rest]);
      expose(shell, [rest], "arithmetic");
      expose(
        shell,
        marksIn([rest]).filter((found) => !shell.sourceOf(traceOf(found)).fromEnv),
        "assignment",
      );
      followMentions(shell, [rest]);
      shell.aborted = merge(shell.aborted, shell.state);
    });
  }
  // Only an assignment that cannot fail is sure to replace what the variable held.
  const assigned =
    text.length === 1 ? /^\s*([A-Za-z_]\w*)\s*=[-\s\d\u{f0000}]+$/u.exec(text[0] as string)?.[1] : undefined;
  if (assigned && !/[nr]/.test(shell.get(assigned).attributes)) shell.setScalar(assigned, ANYTHING);
}

/** A value may be the name of a variable that holds another. */
export function followMentions(shell: Shell, text: Text): void {
  const isOutermost = shell.mentioned.size === 0;
  for (const trace of tracesIn(text)) {
    for (const name of shell.state.keys()) {
      if (!/^\w+$/.test(name) || shell.mentioned.has(name) || !mentions(shell, trace, name)) continue;
      shell.mentioned.add(name);
      shell.perhaps(() => evaluate(shell, after("cut", read(shell, name, undefined))));
    }
  }
  if (isOutermost) shell.mentioned.clear();
}

/** Gives `form` without the keys of associative arrays, which are not arithmetic. */
function followNames(shell: Shell, form: string, strict: boolean): string {
  let rest = "";
  let position = 0;
  for (const { 0: name, index } of form.matchAll(NAME)) {
    if (index < position) continue;
    const open = index + name.length;
    const subscript = subscriptAt(form, open);
    if (subscript && isAssociative(shell, name)) {
      followKey(shell, subscript);
      rest += form.slice(position, open);
      position = subscript.end;
    } else if (subscript && /[$`]/.test(subscript.text)) evaluate(shell, expandAgain(shell, [subscript.text]));
    const following = form.slice(subscript?.end ?? open);
    if (ASSIGNS.test(following) || /(?:\+\+|--)\s*$/.test(form.slice(0, index))) {
      write(shell, { name, key: subscript ? undefined : "0", perhaps: true }, ANYTHING);
    }
    if (/^\s*=(?!=)/.test(following)) continue;
    const held = read(shell, name, subscript ? keyOf(shell, name, [subscript.text]) : "0");
    if (strict) demandInteger(shell, held);
    shell.perhaps(() => evaluate(shell, after("copied", held)));
  }
  return rest + form.slice(position);
}

export interface Subscript {
  text: string;
  end: number;
  /** Its brackets stand in the script, in a place where bash 5.2 expands what they hold only once. */
  written: boolean;
}

export function subscriptAt(form: string, open: number): Subscript | undefined {
  const written = form.startsWith(WRITTEN_BRACKET, open);
  if (!written && form[open] !== "[") return undefined;
  const start = open + (written ? WRITTEN_BRACKET.length : 1);
  let depth = 1;
  for (const { 0: bracket, index } of form.slice(start).matchAll(/[[\]\u{f0001}]/gu)) {
    depth += bracket === "]" ? -1 : 1;
    if (depth === 0) return { text: form.slice(start, start + index), end: start + index + 1, written };
  }
  return undefined;
}

export function isAssociative(shell: Shell, name: string): boolean {
  const { attributes } = shell.get(name);
  if (!attributes.includes("n")) return attributes.includes("A");
  return shell.scalar(name).every((target) => shell.get(target).attributes.includes("A"));
}

/** The key of an associative array, where bash is given the whole reference as text. */
export function followKey(shell: Shell, { text, written }: Subscript): void {
  expandAgain(shell, [text]);
  const key = withoutQuoted([text]);
  const isOld = [...shell.words].some((word) => /^(?:BASH_COMPAT|compat\d\d)$/.test(word));
  if (written && !isOld) expose(shell, key, "subscript", shell.oldBashRefusals);
  else if (shell.words.has("assoc_expand_once")) shell.hint(key, { kind: "unfollowed", taker: "a subscript" });
  else {
    expose(shell, key, "subscript");
    // What follows a closing bracket is no longer the key.
    if (tracesIn(key).some((trace) => contentOf(shell, trace).includes("]"))) followMentions(shell, key);
  }
}
