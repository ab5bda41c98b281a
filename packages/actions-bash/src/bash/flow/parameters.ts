import type { ParameterExpansionPart, ParameterOperation, WordPart } from "unbash";
import { isAssociative } from "./arithmetic.js";
import { asAssigned } from "./assignments.js";
import { calculate, expand } from "./expand.js";
import { followIndex, keyOf, read, reference, type Target, write } from "./names.js";
import { classOfRest, narrowed } from "./patterns.js";
import type { Shell } from "./shell.js";
import { expandPrompt } from "./special-variables.js";
import {
  ANYTHING,
  type Argument,
  after,
  concat,
  constantOf,
  either,
  partOf,
  quote,
  RESERVED,
  type Text,
  valuesOf,
} from "./text.js";
import { itemsOf } from "./variables.js";

/** The words of `$@` or `${name[@]}`, if `part` is just that. */
export function listOf(shell: Shell, part: WordPart): Argument[] | undefined {
  if (part.type !== "SimpleExpansion" && part.type !== "ParameterExpansion") return undefined;
  const [, array, from] = /^\$(?:@|\{@\}|\{(\w+)\[@\]\}|\{@:([1-9])\})$/.exec(part.text) ?? [undefined, "", ""];
  if (array === "") return undefined;
  const variable = shell.get(array ?? "@");
  if (variable.attributes.includes("n") || array === "BASH_ARGV") return undefined;
  if (array && !shell.state.has(array)) return [{ text: ANYTHING, many: true }];
  return withoutFirst(itemsOf(variable), Number(from ?? 1) - 1);
}

export function withoutFirst(items: readonly Argument[], count: number): Argument[] {
  return items.filter(({ many }, index) => many || index >= count);
}

export function expandParameter(shell: Shell, { parameter, prefix, index, operation }: ParameterExpansionPart): Text {
  const isAll = index?.text === "@" || index?.text === "*";
  if (operation?.type === "Names") return ANYTHING;
  let key = isAll ? undefined : "0";
  if (index && !isAll) {
    const subscript = expand(shell, index);
    if (!isAssociative(shell, parameter)) followIndex(shell, parameter, subscript, { written: true });
    key = keyOf(shell, parameter, subscript);
  }
  let targets: Target[] = [{ name: parameter, key }];
  let text = read(shell, parameter, key);
  if (prefix === "#") return ANYTHING;
  if (prefix === "!") {
    const { attributes, keys } = shell.get(parameter);
    if (isAll && !operation)
      return either(keys ?? ANYTHING, ...shell.scalar(parameter).map((name) => shell.get(name).keys ?? []));
    if (attributes.includes("n")) text = shell.scalar(parameter);
    else {
      targets = parameter === "#" ? [] : reference(shell, text);
      // A name that is not settled may be a parameter's number.
      if (text.some((form) => /^\d*$/.test(form.replace(RESERVED, "")) && constantOf([form]) === undefined)) {
        targets.push({ name: "@", key: undefined, perhaps: true });
      }
      const held = targets.map((target) => read(shell, target.name, target.key));
      text = after("copied", either(valuesOf(text, "argument"), ...held));
    }
  }
  return operation ? operate(shell, text, operation, targets) : text;
}

function operate(shell: Shell, text: Text, operation: ParameterOperation, targets: Target[]): Text {
  switch (operation.type) {
    case "Default": {
      let operand: Text = [];
      shell.perhaps(() => {
        operand = expand(shell, operation.operand);
        if (operation.operator.endsWith("=")) for (const target of targets) write(shell, target, asAssigned(operand));
      });
      if (operation.operator.endsWith("?")) return text;
      return either(operation.operator.endsWith("+") ? [""] : text, operand);
    }
    case "Remove": {
      expand(shell, operation.operand);
      const kind = operation.operator === "%%" ? classOfRest(operation.operand.text, { leading: false }) : undefined;
      if (kind) return narrowed(text, kind);
      // A pattern of punctuation and stars ends between two words.
      return partOf(text, /^\*?[^\w?[$`*]+\*?$/.test(operation.operand.text) ? "cut" : "rewritten");
    }
    case "Replace": {
      expand(shell, operation.pattern);
      const kind = operation.operator === "//" ? classOfRest(`*${operation.pattern.text}*`) : undefined;
      const kept = kind ? narrowed(text, kind) : partOf(text, "rewritten");
      const replacement = after("copied", expand(shell, operation.replacement));
      return replacement.some((form) => /[[$`]/.test(form)) || valuesOf(replacement, "cut")[0] !== ANYTHING[0]
        ? concat(kept, replacement, kept)
        : kept;
    }
    case "Slice":
      calculate(shell, operation.offset.text);
      if (operation.length) calculate(shell, operation.length.text);
      return partOf(text, "rewritten");
    case "CaseModification":
      expand(shell, operation.operand);
      return partOf(text, "rewritten");
    case "Transform":
      if (operation.operand.text === "P") return partOf(expandPrompt(shell, text), "decoded");
      if (operation.operand.text === "Q") return quote(text);
      if (operation.operand.text === "a") return ANYTHING;
      return partOf(text, operation.operand.text === "E" ? "decoded" : "rewritten");
    default:
      shell.hint(text, { kind: "unfollowed", taker: "an expansion that the analysis does not know" });
      return partOf(text, "filtered");
  }
}
