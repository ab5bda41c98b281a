import { CatalystError } from "./error.js";

const ASSIGNMENT = /[ \t]*(?:export[ \t]+)?([A-Za-z_][\w.-]*)[ \t]*=/y;
const QUOTED = /[ \t]*(?:"((?:\\.|[^"\\])*)"|'([^']*)')[ \t]*(?:#.*)?(?:\n|$)/y;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\", $: "$" };

/**
 * The variables of a `.env` file, read as Compose and a shell read them: `#` begins a comment only after a space, and a
 * quoted value may span lines. Nothing is expanded. The usual parsers cut a value at any `#`, and pass over bad lines.
 */
export function parseEnvFile(content: string, file: string): Record<string, string> {
  const text = content.replace(/\r\n?/g, "\n");
  const variables = new Map<string, string>();
  for (let at = 0; at < text.length; ) {
    const end = (text.indexOf("\n", at) + 1 || text.length + 1) - 1;
    const refuse = (problem: string, guidance: string): CatalystError =>
      new CatalystError(
        `Line ${text.slice(0, at).split("\n").length} of ${file} ${problem}.`,
        "InvalidEnvFile",
        guidance,
      );
    if (/^\s*(#|$)/.test(text.slice(at, end))) {
      at = end + 1;
      continue;
    }
    ASSIGNMENT.lastIndex = at;
    const [, name] = ASSIGNMENT.exec(text) ?? [];
    if (name === undefined) throw refuse("is not NAME=value", "Correct the line, or begin it with #.");
    const rest = text.slice(ASSIGNMENT.lastIndex, end);
    if (!/^\s*["']/.test(rest)) {
      variables.set(name, rest.replace(/\s#.*/, "").trim());
      at = end + 1;
      continue;
    }
    QUOTED.lastIndex = ASSIGNMENT.lastIndex;
    const [, double, single] = QUOTED.exec(text) ?? [];
    const value = single ?? double?.replace(/\\(.)/g, (whole, letter: string) => ESCAPES[letter] ?? whole);
    if (value === undefined)
      throw refuse("has a quote that is not closed, or text after it", "Put the whole value in one pair of quotes.");
    variables.set(name, value);
    at = QUOTED.lastIndex;
  }
  return Object.fromEntries(variables);
}
