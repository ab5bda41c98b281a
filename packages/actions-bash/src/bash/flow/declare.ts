import { subscriptAt } from "./arithmetic.js";
import { addKeys, assign, type Expanded } from "./assignments.js";
import { runCode } from "./code.js";
import type { Invocation } from "./command.js";
import { contentOf, expose } from "./dangers.js";
import { namesFor, reference, type Target, write } from "./names.js";
import type { Shell } from "./shell.js";
import { ARRAY_NAMES } from "./special-variables.js";
import { print } from "./streams.js";
import {
  type Argument,
  after,
  concat,
  constantOf,
  either,
  hasValue,
  partOf,
  quote,
  type Text,
  tracesIn,
  valuesOf,
  withoutQuoted,
} from "./text.js";
import { elementOf, UNSET } from "./variables.js";

interface Declaration {
  /** The attributes that it gives, and those that it takes away. */
  on: string;
  off: string;
  isLocal: boolean;
  /** `export` and `readonly` take no subscripts, and make an array only when asked. */
  isLimited: boolean;
}

/** Follows `declare`, `typeset`, `local`, `readonly` and `export`. */
export function declare(shell: Shell, { name: builtin, args }: Invocation): void {
  const options = (sign: string): string =>
    args
      .filter(({ text }) => text.some((form) => !/^\w|=/.test(form)))
      .flatMap(({ text }) => [...text, ...tracesIn(text).flatMap((trace) => contentOf(shell, trace).split(/[\s\0]/))])
      .filter((word) => word.startsWith(sign) && /^.[a-zA-Z]+$/.test(word))
      .join("");
  if (builtin === "local" && shell.calls.length === 0) return;
  const isLimited = builtin === "export" || builtin === "readonly";
  const on = options("-").replace(isLimited ? /[^aAfp]/g : /-/g, "");
  const isLocal = !isLimited && shell.calls.length > 0 && !on.includes("g");
  const declaration = { on, off: options("+"), isLocal, isLimited };
  const operands = args.filter(({ text, assignment }) => assignment || !/^[-+]/.test(constantOf(text) ?? ""));
  // An option that comes from a value or a variable may not be there.
  const isCertain = (letter: string): boolean =>
    args.some(({ text }) => new RegExp(`^-\\w*${letter}`).test(constantOf(text) ?? ""));
  if (isCertain("[fF]")) return;
  if (operands.length === 0 || (!isLimited && isCertain("p"))) {
    printVariables(shell, operands.length > 0 ? operands.flatMap(({ text }) => text) : [...shell.state.keys()]);
    return;
  }
  if (!isCertain("A")) declaration.on = on.replaceAll("A", "a");
  for (const operand of operands) {
    if (operand.assignment) declareAssignment(shell, operand.assignment, declaration);
    else for (const form of operand.text) declareWord(shell, form, operand, declaration);
    const name = operand.assignment?.node.name ?? constantOf(operand.text);
    if (name && (builtin === "readonly" || on.includes("r"))) {
      shell.set(name, { ...shell.get(name), attributes: `${shell.get(name).attributes.replace("r", "")}r` });
    }
  }
}

export function printVariables(shell: Shell, names: readonly string[]): void {
  for (const name of names) {
    const held = elementOf(shell.get(name), undefined);
    if (/^\w+$/.test(name) && hasValue(held)) print(shell, concat([`${name}=`], quote(valuesOf(held, "cut")), ["\n"]));
  }
}

function declareAssignment(shell: Shell, expanded: Expanded, declaration: Declaration): void {
  const { node, subscript, text, items } = expanded;
  prepare(shell, { name: node.name, key: "0" }, declaration);
  // The builtin gets the subscript as text, and expands it again.
  if (subscript && !declaration.isLimited) reference(shell, concat([`${node.name}[`], subscript, ["]"]));
  if (!items) followCompound(shell, node.name, text, declaration);
  if (declaration.on.includes("n")) point(shell, node.name, text);
  else assign(shell, expanded);
}

function declareWord(shell: Shell, form: string, { text: forms, many }: Argument, declaration: Declaration): void {
  const open = form.search(/[[=]/);
  const equals = form.indexOf("=", subscriptAt(form, open)?.end ?? 0);
  const head = equals < 0 ? form : form.slice(0, equals).replace(/\+$/, "");
  let value: Text = equals < 0 ? [] : [form.slice(equals + 1)];
  // A value in the name may bring its own `=`, and a word that is split may hold more names.
  const named = many ? partOf([form]) : [head];
  if (hasValue(named)) value = either(value, valuesOf(named, "cut"));
  const targets: Target[] = declaration.isLimited
    ? either([head], named).flatMap((name) =>
        namesFor(shell, name).map((each) => ({ name: each, key: "0", perhaps: each !== head })),
      )
    : reference(shell, either([head], named));
  if (/[aA]/.test(declaration.on)) expose(shell, either(named, value), "array");
  for (const found of targets) {
    const target = forms.length > 1 ? { ...found, perhaps: true } : found;
    prepare(shell, target, declaration);
    if (value.length === 0) continue;
    followCompound(shell, target.name, value, declaration);
    if (head.includes("[")) addKeys(shell, target.name, valuesOf([head], "cut"));
    if (declaration.on.includes("n")) point(shell, target.name, value);
    else
      write(shell, target, declaration.isLimited ? after("copied", value) : value, {
        append: form[equals - 1] === "+",
      });
  }
}

/** Makes the variable local, and gives it its attributes. */
function prepare(shell: Shell, { name, perhaps }: Target, { on, off, isLocal }: Declaration): void {
  const call = shell.calls.at(-1);
  let variable = shell.get(name);
  if (isLocal && call && !perhaps && variable.scope !== shell.calls.length) {
    if (!call.hidden.has(name)) call.hidden.set(name, variable);
    const inherits = on.includes("I") || shell.words.has("localvar_inherit");
    variable = { ...(inherits ? variable : UNSET), scope: shell.calls.length };
  }
  const given = on.replace(perhaps ? /[^ailuc]/g : /[^aAilucn]/g, "");
  const attributes = [...new Set(variable.attributes + given)].filter((letter) => perhaps || !off.includes(letter));
  shell.set(name, { ...variable, attributes: attributes.join("") });
}

function point(shell: Shell, name: string, target: Text): void {
  reference(shell, target);
  shell.setScalar(name, after("copied", target));
}

/** Text in round brackets that is declared for an array is parsed as `name=(…)` would be. */
function followCompound(shell: Shell, name: string, text: Text, { on, isLimited }: Declaration): void {
  const isArray = /[aA]/.test(shell.get(name).attributes) || ARRAY_NAMES.includes(name);
  if (isLimited ? !/[aA]/.test(on) : !isArray) return;
  expose(shell, withoutQuoted(text), "array");
  // Its brackets may hold subscripts, which name variables in turn.
  const isCompound = tracesIn(text).some((trace) => /^[^(]*\([^[]*\[/.test(contentOf(shell, trace)));
  if (isCompound && !shell.get(name).attributes.includes("A")) reference(shell, partOf(text));
  for (const form of text) if (/^\(.*\)$/s.test(form)) shell.perhaps(() => runCode(shell, `${name}=${form}`));
  write(shell, { name, key: undefined, perhaps: true }, valuesOf(text, "cut"));
}
