import { CatalystError, isCatalystError, type Placeholder } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { type Expression, parseExpressionAt } from "acorn";
import { Budget } from "./budget.js";
import { compile } from "./compile.js";
import { readsOf } from "./reads.js";
import { syntaxError } from "./syntax-error.js";

/** Reads the `${{ … }}` at `offset`. The parser finds its end, so braces and strings inside it are no trouble. */
export function scanExpression(text: string, offset: number): Placeholder {
  const start = offset + "${{".length;
  const rest = text.slice(start);
  const tree = parse(rest, start);
  const closing = /^\s*(\}\})?/.exec(rest.slice(tree.end)) as RegExpExecArray;
  const end = start + tree.end + closing[0].length;
  if (!closing[1]) {
    if (end === text.length) throw syntaxError("This expression is never closed.", offset, 3, "End it with }}.");
    throw syntaxError(`Expected }} but found "${text[end]}".`, end, 1);
  }
  return placeholderOf(tree, rest, start, text.slice(offset, end), offset);
}

export function parseExpression(source: string): Placeholder {
  const tree = parse(source, 0);
  const extra = source.slice(tree.end).trimStart();
  if (extra !== "") {
    const guidance = "Write one JavaScript expression, with text in quotes.";
    throw syntaxError(`Unexpected "${extra[0]}" after the expression.`, source.length - extra.length, 1, guidance);
  }
  return placeholderOf(tree, source, 0, source, 0);
}

function parse(code: string, base: number): Expression {
  if (/^\s*(?:\}\}|$)/.test(code)) throw syntaxError("This expression is empty.", Math.max(0, base - 3), 3);
  try {
    return parseExpressionAt(code, 0, { ecmaVersion: 2023, preserveParens: true });
  } catch (error) {
    const position = Math.min((error as { pos?: number }).pos ?? 0, code.length - 1);
    const reason = error instanceof SyntaxError ? error.message.replace(/ \(\d+:\d+\)$/, "") : "It nests too deeply";
    throw syntaxError(`This is not a valid expression. ${reason}.`, base + position, 1);
  }
}

function placeholderOf(tree: Expression, code: string, base: number, source: string, offset: number): Placeholder {
  const { run, uses, raw, hasPattern } = compile(tree, code, base);
  return {
    kind: "expression",
    source,
    offset,
    raw,
    uses,
    reads: () => readsOf(tree, base),
    evaluate(scope) {
      const work = (): unknown => run({ scope, budget: new Budget(), locals: [] });
      try {
        // One limit for the whole expression, or a pattern in a callback would get a fresh one for each item.
        return hasPattern ? scope.limited(work) : work();
      } catch (error) {
        if (isCatalystError(error)) throw error;
        const shown = source.length > 200 ? `${source.slice(0, 200)}…` : source;
        const guidance = "Check the values that it reads. Use ?. and ?? where one may be missing.";
        throw new CatalystError(`${shown} failed: ${messageOf(error)}`, "ExpressionFailed", guidance, error);
      }
    },
  };
}
