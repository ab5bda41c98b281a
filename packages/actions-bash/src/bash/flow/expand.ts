import type { HereDocBody, ParameterExpansionPart, Word, WordPart } from "unbash";
import { evaluate } from "./arithmetic.js";
import { read } from "./names.js";
import { expandParameter, listOf } from "./parameters.js";
import type { Shell } from "./shell.js";
import { capture, substituteProcess } from "./streams.js";
import {
  ANYTHING,
  type Argument,
  after,
  concat,
  constantOf,
  either,
  hasValue,
  joined,
  mapTraces,
  mark,
  partOf,
  type Text,
  tracesIn,
  UNKNOWN,
  WRITTEN_BRACKET,
} from "./text.js";
import { run } from "./walk.js";

interface Options {
  /** Has the script's own `[` come out as `WRITTEN_BRACKET`. */
  markBrackets?: boolean;
}

const SPLIT = new Set(["SimpleExpansion", "ParameterExpansion", "CommandExpansion"]);

/** A word where bash splits nothing, as in an assignment. */
export function expand(shell: Shell, word: Word | HereDocBody | undefined, options: Options = {}): Text {
  if (!word) return [""];
  if (word.parts?.length) return expandParts(shell, word.parts, options);
  return literal(shell, word.type === "Word" ? word.value : word.text, options);
}

/** The arguments that a command gets for `word`. */
export function expandToArguments(shell: Shell, word: Word, options: Options = {}): Argument[] {
  const parts = flatten(word.parts ?? []);
  const [first] = parts;
  const list = parts.length === 1 && first ? listOf(shell, first.part) : undefined;
  const items = list ?? [{ text: expand(shell, word, options), many: parts.some(({ part }) => isMany(part)) }];
  if (!parts.some(({ part, quoted }) => !quoted && SPLIT.has(part.type))) {
    const isValueList = tracesIn([word.text]).some((trace) => Array.isArray(shell.sourceOf(trace).value));
    if (isValueList && [...word.text].length === 1) return items.map(({ text }) => ({ text, many: true }));
    return parts.some(({ part }) => part.type === "BraceExpansion") ? items.flatMap(expandBraces) : items;
  }
  return items.flatMap(({ text, many }): Argument[] => {
    const isSimple = text.length === 1 && parts.length === 1 && constantOf(shell.scalar("IFS")) === undefined;
    const pieces = isSimple ? (text[0] as string).split(/[ \t\n]+/) : undefined;
    if (!pieces) return [{ text: after("cut", text), many: many || text.some((form) => !/^[\w./-]+$/.test(form)) }];
    return pieces.filter(Boolean).map((piece) => ({
      text: after("cut", [piece]),
      many: many || constantOf([piece.replace(/[*?]/, UNKNOWN)]) === undefined,
    }));
  });
}

function flatten(parts: readonly WordPart[], quoted = false): { part: WordPart; quoted: boolean }[] {
  return parts.flatMap((part) => {
    if (part.type === "DoubleQuoted" || part.type === "LocaleString") return flatten(part.parts, true);
    const isGroup = part.type === "Glob" || part.type === "BraceExpansion" || part.type === "ExtendedGlob";
    return [{ part, quoted }, ...(isGroup ? flatten(part.parts ?? [], quoted) : [])];
  });
}

function isMany(part: WordPart): boolean {
  if (part.type === "ExtendedGlob" || (part.type === "Glob" && part.kind !== "bracket")) return true;
  // A count is one word, and so is a slice of one item, such as `${@: -1}`.
  if (/^\$\{(?:#[^}]*|(?:@|\w+\[@\]):(?: -1|\d+:1))\}$/.test(part.text)) return false;
  return (part.type === "SimpleExpansion" || part.type === "ParameterExpansion") && /^\$\{?@|\[@\]|\$@/.test(part.text);
}

function expandBraces({ text, many }: Argument): Argument[] {
  const [, start, choices, end] =
    (text.length === 1 && /^([^{}]*)\{([^{}]*,[^{}]*)\}([^{}]*)$/.exec(text[0] as string)) || [];
  if (choices === undefined) return [{ text: partOf(text), many: true }];
  return choices.split(",").map((choice) => ({ text: [`${start}${choice}${end}`], many }));
}

/** Text that bash expands as if it were in double quotes, such as arithmetic or a prompt. Values in it are kept as they are. */
export function expandAgain(shell: Shell, text: Text, options: Options = {}): Text {
  return either(
    ...text.map((form) => {
      if (!/[$`]/.test(form)) return literal(shell, form, options);
      const command = shell.parse(`<<${UNKNOWN}END\n${form}\n${UNKNOWN}END\n`).commands[0]?.command;
      const hereDoc = command?.type === "Command" ? command.redirects[0] : undefined;
      const expanded = hereDoc?.type === "HereDoc" ? expand(shell, hereDoc.body, options) : [form];
      return expanded.map((result) => result.replace(/\n$/, ""));
    }),
  );
}

/** Follows arithmetic as the script has it, such as the inside of `$((…))`. */
export function calculate(shell: Shell, source: string): void {
  const text = expandAgain(shell, [source], { markBrackets: true }).map((form) => form.replaceAll('"', ""));
  evaluate(shell, text, { written: true });
}

function expandParts(shell: Shell, parts: readonly WordPart[], options: Options): Text {
  return concat(...parts.map((part) => expandPart(shell, part, options)));
}

function expandPart(shell: Shell, part: WordPart, options: Options): Text {
  switch (part.type) {
    case "Literal":
      return literal(shell, part.value, options);
    case "SingleQuoted":
    case "AnsiCQuoted":
      return literal(shell, part.value, {});
    case "DoubleQuoted":
    case "LocaleString":
      return expandParts(shell, part.parts, options);
    case "Glob":
    case "ExtendedGlob":
    case "BraceExpansion":
      return expandGroup(shell, part.text, part.parts ?? [], options);
    case "SimpleExpansion":
    case "ParameterExpansion":
      return expandVariable(shell, part);
    case "CommandExpansion": {
      const { script } = part;
      const printed = script ? capture(shell, part, () => run(shell, script)) : ANYTHING;
      return printed.map((form) => form.replace(/\n+$/, ""));
    }
    case "ProcessSubstitution":
      return substituteProcess(shell, part);
    case "ArithmeticExpansion":
      calculate(shell, part.text.startsWith("$[") ? part.text.slice(2, -1) : part.text.slice(3, -2));
      return ANYTHING;
  }
}

function expandVariable(shell: Shell, part: ParameterExpansionPart | (WordPart & { type: "SimpleExpansion" })): Text {
  const list = listOf(shell, part);
  if (list) return joined(list);
  return part.type === "SimpleExpansion" ? read(shell, part.text.slice(1), "0") : expandParameter(shell, part);
}

/** The parser leaves a group's own punctuation out of its parts. */
function expandGroup(shell: Shell, text: string, parts: readonly WordPart[], options: Options): Text {
  const inner = parts.map((part) => part.text).join("");
  const start = inner ? text.indexOf(inner) : -1;
  if (start < 0) return expandAgain(shell, [text], options);
  const [open, close] = [text.slice(0, start), text.slice(start + inner.length)];
  return concat(literal(shell, open, options), expandParts(shell, parts, options), [close]);
}

function literal(shell: Shell, value: string, { markBrackets }: Options): Text {
  return mapTraces([markBrackets ? value.replaceAll("[", WRITTEN_BRACKET) : value], (trace) => {
    // A test of the same value may have passed on the way here.
    const known = shell.scalar(shell.sourceOf(trace).variable);
    const isTested = trace.change === "placed" && !known.includes(mark(trace.source, "copied"));
    return isTested
      ? hasValue(known)
        ? mark(trace.source, "plain")
        : UNKNOWN
      : mark(trace.source, trace.change, trace);
  });
}
