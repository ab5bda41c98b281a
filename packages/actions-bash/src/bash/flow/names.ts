import { evaluate, followKey, followMentions, isAssociative, subscriptAt } from "./arithmetic.js";
import { contentOf, demandInteger, expose, mentions } from "./dangers.js";
import { expandAgain } from "./expand.js";
import type { Shell } from "./shell.js";
import { followSpecial, SPECIAL_NAMES } from "./special-variables.js";
import {
  ANYTHING,
  type Argument,
  after,
  concat,
  constantOf,
  either,
  hasValue,
  isWhole,
  RESERVED,
  type Text,
  TRACES,
  traceOf,
  tracesIn,
} from "./text.js";
import { elementOf, emptied, mergeVariables, withElement, withItems } from "./variables.js";

/** A variable's element. The key is absent if it may be any. */
export interface Target {
  name: string;
  key: string | undefined;
  /** It is one of several that may be meant. */
  perhaps?: boolean;
}

export function keyOf(shell: Shell, name: string, subscript: Text): string | undefined {
  const key = constantOf(subscript);
  return key !== undefined && (isAssociative(shell, name) ? /^\w+$/ : /^(?:0|[1-9]\d*)$/).test(key) ? key : undefined;
}

/** Follows the subscript of an indexed array, unless a sourced file may have made the array associative. */
export function followIndex(shell: Shell, name: string, index: Text, options: { written?: boolean } = {}): void {
  if (shell.hasUnseenCode && !shell.get(name).attributes.includes("a")) {
    shell.hint(index, { kind: "unfollowed", taker: "the subscript of an array that the script does not declare" });
  } else evaluate(shell, index, options);
}

/** Follows text that bash reads as `name` or `name[subscript]`, and gives what it may refer to. */
export function reference(shell: Shell, text: Text): Target[] {
  const targets = text.flatMap((form): Target[] => {
    const open = form.search(/[[\u{f0001}]/u);
    const subscript = subscriptAt(form, open);
    const head = subscript ? form.slice(0, open) : form;
    if (!subscript || hasValue([head, form.slice(subscript.end)])) {
      expose(shell, [form], "name");
      if (tracesIn([form]).some((trace) => contentOf(shell, trace).includes("["))) followMentions(shell, [form]);
    }
    if (subscript && isAssociative(shell, head)) followKey(shell, subscript);
    else if (subscript) followIndex(shell, head, concat(["["], expandAgain(shell, [subscript.text]), ["]"]));
    const isSettled = constantOf([head]) !== undefined;
    return namesFor(shell, head).map((name) => ({
      name,
      key: subscript ? keyOf(shell, name, [subscript.text]) : isSettled ? "0" : undefined,
      perhaps: !isSettled,
    }));
  });
  return text.length === 1 ? targets : targets.map((target) => ({ ...target, perhaps: true }));
}

/** The variables that matter to this script, of those that `form` may name. */
export function namesFor(shell: Shell, form: string): string[] {
  if (form.search(RESERVED) < 0) return /^(?:\w+|[@*])$/.test(form) ? [form] : [];
  const traces = tracesIn([form]);
  const values = traces.map((trace) => shell.sourceOf(trace).value);
  const isKnown = traces.length > 0 && values.every((value) => value !== undefined);
  if (isKnown && traces.every(isWhole) && form.replace(TRACES, "").search(RESERVED) < 0) {
    const items = form.replace(TRACES, (found) => contentOf(shell, traceOf(found))).split("\0");
    return [...new Set(items.flatMap((item) => /^\w+/.exec(item)?.[0] ?? []))];
  }
  const [start = "", ...others] = form.split(RESERVED).map((piece) => piece.replace(/\W/g, ""));
  // Until the value is known, RANDOM stands for the special variables that it may name.
  const special = isKnown ? [...SPECIAL_NAMES, ...shell.state.keys()] : traces.length > 0 ? ["RANDOM"] : [];
  const names = new Set([...[...shell.words].filter((word) => !SPECIAL_NAMES.includes(word)), ...special]);
  return [...names].filter((name) => {
    if (!/^\w+$/.test(name) || !name.startsWith(start) || !others.every((piece) => name.includes(piece))) return false;
    return !isKnown || start !== "" || others.some(Boolean) || traces.some((trace) => mentions(shell, trace, name));
  });
}

/** Goes through namerefs. */
export function resolve(shell: Shell, target: Target): Target[] {
  const { attributes, cells } = shell.get(target.name);
  if (!attributes.includes("n") || !cells.has("0")) return [target];
  let targets: Target[] = [];
  shell.within(`nameref ${target.name}`, () => {
    shell.countCommand();
    targets = reference(shell, shell.scalar(target.name)).flatMap(({ name, key, perhaps }) =>
      resolve(shell, { name, key: target.key === "0" ? key : target.key, perhaps: perhaps || target.perhaps }),
    );
  });
  return targets;
}

export function read(shell: Shell, name: string, key: string | undefined): Text {
  if (/^[1-9]\d*$/.test(name)) return elementOf(shell.get("@"), String(Number(name) - 1));
  if (["@", "*", "BASH_ARGV"].includes(name)) return elementOf(shell.get("@"), undefined);
  if (!shell.get(name).attributes.includes("n")) return elementOf(shell.get(name === "0" ? "BASH_ARGV0" : name), key);
  const held = resolve(shell, { name, key }).map((target) => elementOf(shell.get(target.name), target.key));
  return held.length === 0 ? ANYTHING : after("copied", either(...held));
}

export function write(shell: Shell, to: Target, given: Text, { append = false } = {}): void {
  for (const { name, key, perhaps } of resolve(shell, to)) {
    const variable = shell.get(name);
    const text = arrive(shell, name, name === to.name && !perhaps ? given : after("copied", given));
    const changed = withElement(variable, key, append ? concat(elementOf(variable, key), text) : text);
    shell.set(name, perhaps || variable.attributes.includes("r") ? mergeVariables(variable, changed) : changed);
  }
}

export function writeItems(shell: Shell, to: Target, given: readonly Argument[], { append = false } = {}): void {
  for (const { name, perhaps } of resolve(shell, to)) {
    const variable = shell.get(name);
    const items = given.map(({ text, many }) => ({
      text: arrive(shell, name, name === to.name ? text : after("copied", text)),
      many: many || variable.attributes.includes("A"),
    }));
    const changed = withItems(append ? variable : emptied(variable), items);
    if (!/[aA]/.test(changed.attributes)) changed.attributes += "a";
    shell.set(name, perhaps || variable.attributes.includes("r") ? mergeVariables(variable, changed) : changed);
  }
}

/** Writes to whatever a builtin's argument names. */
export function writeNamed(shell: Shell, { text: name, many }: Argument, text: Text): void {
  if (many) expose(shell, name, "name");
  for (const target of reference(shell, name)) write(shell, target, after("copied", text));
}

/** What the variable holds once it is given `text`, which its attributes may have bash look into. */
function arrive(shell: Shell, name: string, text: Text): Text {
  const { attributes } = shell.get(name);
  followSpecial(shell, name, after("copied", text));
  if (attributes.includes("n")) reference(shell, text);
  if (attributes.includes("i")) {
    if (shell.evaluating.size === 0) demandInteger(shell, text);
    evaluate(shell, text);
  }
  // The attribute may be there on one path only, so the text is taken to stay as well.
  if (/[luc]/.test(attributes)) return either(after("rewritten", text), ANYTHING);
  return attributes.includes("i") ? either(text, ANYTHING) : text;
}
