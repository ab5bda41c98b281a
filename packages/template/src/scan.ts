import type { PathProtocol, Placeholder, Segment } from "@catalyst/definition";
import { scanExpression } from "./expression/parse.js";
import { PROTOCOL, pathPlaceholder } from "./protocol.js";
import { variablePlaceholder } from "./variable.js";

const OPENING = new RegExp(String.raw`\\\{\{|\\\}\}|\$\{\{|\{\{|(?:(?<![\w+.-])|(?<=:-))${PROTOCOL}`, "g");
// A pattern with Unicode classes takes a millisecond to build, so these are built when they are first used.
const variablePattern = (): RegExp =>
  /\{\{\s*([\p{L}\p{N}_$][\p{L}\p{M}\p{N}_$-]*(?:\.[\p{L}\p{M}\p{N}_$@-]+|\[\d+\])*)\s*\}\}/uy;
const BRACED_PATH = new RegExp(String.raw`\{\{\s*${PROTOCOL}([^{}\n]*)\}\}`, "y");
const barePathPattern = (): RegExp => /[\p{L}\p{M}\p{N}_./@+~%-]*/uy;
/** What carries a bare path on: a placeholder, a shell variable or a glob. */
const CONTINUATION = /[{$*[]/;
const FOREIGN_BLOCK = /\{\{[-~]?\s*(?:#|(?:range|if|with|define|block)\s)/y;
const FOREIGN_WORD = /^(?:end|else|break|continue|this(?:\..*)?)$/;

export function scan(text: string): Segment[] {
  if (!text.includes("{{") && !text.includes("://") && !text.includes("\\}}")) {
    return text === "" ? [] : [{ kind: "text", text, offset: 0 }];
  }
  const segments: Segment[] = [];
  let position = 0;
  let inForeignTemplate = false;

  const addText = (piece: string, offset: number): void => {
    const last = segments.at(-1);
    if (last?.kind === "text") last.text += piece;
    else if (piece !== "") segments.push({ kind: "text", text: piece, offset });
  };

  const braced = (offset: number): Placeholder | undefined => {
    const path = matchAt(BRACED_PATH, text, offset);
    if (path) return pathPlaceholder(path[0], offset, path[1] as PathProtocol, (path[2] as string).trim());
    const [source, name] = matchAt(variablePattern(), text, offset) ?? [];
    if (source === undefined || name === undefined) {
      inForeignTemplate ||= matchAt(FOREIGN_BLOCK, text, offset) !== null;
      return undefined;
    }
    // `{{0}}` is a format string's, and `{{end}}` closes the `{{range .Items}}` before it.
    if (/^[\d.$-]+$/.test(name) || (inForeignTemplate && FOREIGN_WORD.test(name))) return undefined;
    return variablePlaceholder(source, offset, name);
  };

  for (let found = matchAt(OPENING, text, 0); found; found = matchAt(OPENING, text, position)) {
    const { 0: opening, 1: protocol, index } = found;
    addText(text.slice(position, index), position);
    if (opening.startsWith("\\")) {
      addText(opening.slice(1), index);
      position = index + opening.length;
      continue;
    }
    let placeholder: Placeholder | undefined;
    if (protocol) placeholder = barePath(text, index, protocol as PathProtocol);
    else placeholder = opening === "{{" ? braced(index) : scanExpression(text, index);
    // One brace at a time, since the next may open a placeholder, as in `{{{name}}: 1}`.
    if (placeholder) segments.push(placeholder);
    else addText("{", index);
    position = index + (placeholder?.source.length ?? 1);
  }
  addText(text.slice(position), position);
  return segments;
}

function barePath(text: string, offset: number, protocol: PathProtocol): Placeholder {
  const start = offset + `${protocol}://`.length;
  let path = matchAt(barePathPattern(), text, start)?.[0] ?? "";
  const continued = CONTINUATION.test(text.charAt(start + path.length));
  // A sentence's full stop is no part of the path.
  if (!continued && /[^./]\.{1,3}$/.test(path)) path = path.replace(/\.{1,3}$/, "");
  return pathPlaceholder(text.slice(offset, start + path.length), offset, protocol, path, { continued });
}

function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}
