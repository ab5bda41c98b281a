import type { Limits } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { type Event, parseEvents, YAMLException } from "js-yaml";
import { reportLimit } from "./limits.js";
import { reportUnquoted, unquotedText } from "./quoting.js";
import type { Source } from "./source.js";
import { reportSyntax } from "./syntax.js";

// Each repair parses the text again.
const REPAIR_BUDGET = 20_000_000;
const MAX_REPAIRS = 50;

/**
 * The text's events, or undefined after a syntax error. Text that only lacks its quotes is reported, and then hidden
 * from the parser behind letters of the same length, so that the mistakes after it are found as well.
 */
export function readEvents(source: Source, limits: Limits): Event[] | undefined {
  if (isPlainlyOver(source.text, limits.playbookNodes)) {
    reportLimit(source, { start: 0 }, "playbookNodes", limits);
    return undefined;
  }
  let text = withYamlComments(source.text);
  for (let repairs = 0; repairs <= MAX_REPAIRS && repairs * text.length <= REPAIR_BUDGET; repairs++) {
    try {
      // The parser's depth also counts scalars and keys; the exact check comes with the tree.
      return parseEvents(text, { maxDepth: limits.nesting + 3 });
    } catch (error) {
      const syntax = error instanceof YAMLException ? error : undefined;
      const position = Math.min(syntax?.mark?.position ?? 0, text.length);
      const reason = syntax?.reason ?? messageOf(error);
      if (reason.includes("maxDepth")) {
        reportLimit(source, { start: position, end: position + 1 }, "nesting", limits);
        return undefined;
      }
      const place = /escape|printable|null byte/.test(reason)
        ? undefined
        : unquotedText(text, source.lineAt(position), position);
      if (!place) {
        reportSyntax(source, position, reason);
        return undefined;
      }
      reportUnquoted(source, place);
      text = text.slice(0, place.start) + "x".repeat(place.end - place.start) + text.slice(place.end);
    }
  }
  return undefined;
}

/** Editors let JSON have lines of `//` comments, which YAML would read as part of the next key. */
function withYamlComments(text: string): string {
  const changed = text.replace(/^([ \t]*)\/\//gm, "$1##");
  return /^[ \t]*([^\s#])/m.exec(changed)?.[1] === "{" ? changed : text;
}

/**
 * The parser makes all its events before any can be counted, which for millions of nodes takes a gigabyte. So this
 * counts the separators outside quotes, comments and block scalars, and leaves a wide margin for what it misreads.
 */
function isPlainlyOver(text: string, nodes: number): boolean {
  if (text.length <= 2 * nodes) return false;
  let separators = 0;
  let blockIndent = Number.POSITIVE_INFINITY;
  for (const [line] of text.matchAll(/.+/g)) {
    const indent = line.search(/\S/);
    if (indent === -1 || indent > blockIndent) continue;
    blockIndent = /[|>][-+\d]* *$/.test(line.slice(-10)) ? indent : Number.POSITIVE_INFINITY;
    for (const [mark] of line.matchAll(/"[^"]*"?|'[^']*'?|#.*|,|[-:](?= |$)/g)) if (mark.length === 1) separators++;
    if (separators > 1.5 * nodes) return true;
  }
  return false;
}
