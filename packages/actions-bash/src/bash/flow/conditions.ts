import type { TestBinaryExpression, TestExpression, Word } from "unbash";
import { evaluate } from "./arithmetic.js";
import { contentOf, expose } from "./dangers.js";
import { expand } from "./expand.js";
import { reference } from "./names.js";
import { classesOfGroups, classOfAnchored, classOfGlob, classOfRegex, classOfRest, narrowed } from "./patterns.js";
import type { Outcome, Shell } from "./shell.js";
import {
  type Argument,
  after,
  constantOf,
  hasValue,
  isWhole,
  mapTraces,
  mark,
  partOf,
  type Text,
  tracesIn,
} from "./text.js";
import { mapTexts, merge, type State, UNREACHED, UNSET, withElement, withItems } from "./variables.js";

const COMPARES_NUMBERS = /^-(?:eq|ne|lt|le|gt|ge)$/;

/** A word that is tested, and what it held. */
export interface Subject {
  word: Word;
  text: Text;
}

/** Follows the inside of `[[ … ]]`. */
export function test(shell: Shell, node: TestExpression): Outcome {
  switch (node.type) {
    case "TestGroup":
      return test(shell, node.expression);
    case "TestNot": {
      const { yes, no } = test(shell, node.operand);
      return node.negations.length % 2 === 1 ? { yes: no, no: yes } : { yes, no };
    }
    case "TestLogical":
      return chain(
        shell,
        node.operands.map((operand) => () => test(shell, operand)),
        () => node.operator,
      );
    case "TestUnary":
      if (node.operator === "-v") reference(shell, expand(shell, node.operand, { markBrackets: true }));
      else expand(shell, node.operand);
      return shell.eitherWay;
    case "TestBinary":
      return compare(shell, node);
  }
}

/** Follows `a && b || c`. */
export function chain(
  shell: Shell,
  links: (() => Outcome)[],
  operatorAfter: (index: number) => string | undefined,
): Outcome {
  let outcome: Outcome = { yes: shell.state, no: UNREACHED };
  for (const [index, link] of links.entries()) {
    const isOr = index > 0 && operatorAfter(index - 1) === "||";
    shell.state = isOr ? outcome.no : outcome.yes;
    const { yes, no } = link();
    outcome = isOr ? { yes: merge(outcome.yes, yes), no } : { yes, no: merge(outcome.no, no) };
  }
  return outcome;
}

function compare(shell: Shell, { left, operator, right }: TestBinaryExpression): Outcome {
  if (COMPARES_NUMBERS.test(operator)) {
    for (const word of [left, right]) evaluate(shell, expand(shell, word, { markBrackets: true }), { written: true });
    return shell.eitherWay;
  }
  const subject = { word: left, text: expand(shell, left) };
  if (operator === "=~") return matchRegex(shell, subject, right);
  const { yes, no } = matchGlob(shell, subject, right);
  if (operator === "!=") return { yes: no, no: yes };
  return operator.startsWith("=") ? { yes, no } : shell.eitherWay;
}

export function matchGlob(shell: Shell, subject: Subject, pattern: Word): Outcome {
  const constant = constantOf(expand(shell, pattern));
  const no = shell.state;
  if (constant !== undefined && !/[*?[(]/.test(constant)) return { yes: knowing(shell, subject, () => [constant]), no };
  const [matched, rest] = [classOfGlob(pattern.text), classOfRest(pattern.text)];
  return {
    yes: matched ? knowing(shell, subject, (text) => narrowed(text, matched)) : no,
    no: rest ? knowing(shell, subject, (text) => narrowed(text, rest)) : no,
  };
}

function matchRegex(shell: Shell, subject: Subject, pattern: Word): Outcome {
  const expanded = constantOf(expand(shell, pattern));
  // Quotes make a part literal, and then its brackets are no group.
  const written = /["']|\$[\w{(]/.test(pattern.text) ? undefined : pattern.text;
  const regex = (/^\$\{?\w+\}?$/.test(pattern.text) ? expanded : written) ?? ".";
  const kinds = [classOfRegex(regex), ...classesOfGroups(regex)];
  const part = partOf(subject.text, "rewritten");
  const groups: Argument[] = kinds.map((kind) => ({ text: kind ? narrowed(part, kind) : part }));
  shell.set(
    "BASH_REMATCH",
    withItems({ ...UNSET, attributes: "a" }, regex === "." ? [{ text: part, many: true }] : groups),
  );
  const kind = classOfAnchored(regex);
  return { yes: kind ? knowing(shell, subject, (text) => narrowed(text, kind)) : shell.state, no: shell.state };
}

/** Follows `test` and `[`, which find their operators only after expansion. */
export function testBuiltin(shell: Shell, args: readonly Argument[], word: Word | undefined): Outcome {
  for (const [index, arg] of args.entries()) {
    const previous = args[index - 1];
    const mayBeV = tracesIn(previous?.text ?? []).some((trace) => /v/i.test(contentOf(shell, trace)));
    if (mayBeV || previous?.text.includes("-v")) reference(shell, arg.text);
    else if (previous && hasValue(previous.text) && hasValue(arg.text)) {
      shell.hint(arg.text, { kind: "unfollowed", taker: "`test`" }, ({ change }) => change === "filtered");
    }
    if (arg.many) expose(shell, arg.text, "test");
  }
  const [left, operator, right] = args;
  if (!word || !left || !right || args.length !== 3 || args.some(({ many }) => many)) return shell.eitherWay;
  const subject = { word, text: left.text };
  const sign = constantOf(operator?.text) ?? "";
  const constant = constantOf(right.text);
  // Unlike `[[`, it compares nothing but integers.
  if (COMPARES_NUMBERS.test(sign))
    return { yes: knowing(shell, subject, (text) => narrowed(text, "digits")), no: shell.state };
  if (constant === undefined || !/^(?:==?|!=)$/.test(sign)) return shell.eitherWay;
  const same = knowing(shell, subject, () => [constant]);
  return sign === "!=" ? { yes: shell.state, no: same } : { yes: same, no: shell.state };
}

/** The variable that `word` consists of, as in `"$name"`. */
export function variableIn(word: Word | undefined): string | undefined {
  return /^"?\$(?:(\w+)|\{(\w+)(?::?-)?\})"?$/
    .exec(word?.text ?? "")
    ?.slice(1)
    .join("");
}

/** The state once a test has shown that its subject is no more than `narrow` makes of it. */
function knowing(shell: Shell, { word, text }: Subject, narrow: (text: Text) => Text): State {
  if (shell.state === UNREACHED) return UNREACHED;
  const state = new Map(shell.state);
  const [trace] = tracesIn(text);
  if (trace && isWhole(trace) && text.length === 1 && [...(text[0] as string)].length === 1) {
    // The value itself was tested, so the same holds for each copy of it.
    const { label, value } = shell.sourceOf(trace);
    const narrowCopies = (held: Text): Text =>
      mapTraces(held, (other) => {
        const own = mark(other.source, other.change, other);
        return isWhole(other) && shell.sourceOf(other).label === label ? (narrow([own])[0] as string) : own;
      });
    if (!Array.isArray(value)) for (const [name, variable] of state) state.set(name, mapTexts(variable, narrowCopies));
  }
  const name = variableIn(word);
  const [holder, key] = name && /^\d/.test(name) ? ["@", String(Number(name) - 1)] : [name, "0"];
  const variable = holder ? state.get(holder) : undefined;
  if (holder && variable && !variable.attributes.includes("n")) {
    state.set(holder, { ...withElement(variable, key, narrow(after("copied", text))), length: variable.length });
  }
  return state;
}
