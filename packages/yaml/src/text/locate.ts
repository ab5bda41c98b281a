import type { Address, Pinpoint, SourceSpan } from "@catalyst/definition";
import type { Node, Place, ScalarNode } from "./node.js";
import type { Source } from "./source.js";

export type Locate = (address: Address, pinpoint?: Pinpoint) => SourceSpan;

export function locator(source: Source, root: Node): Locate {
  return (address, pinpoint = {}) => {
    let node = root;
    let key: Place | undefined;
    for (const part of address) {
      const entry = node.kind === "map" ? node.entries.get(String(part)) : undefined;
      const child = node.kind === "list" ? node.items[Number(part)] : entry?.value;
      if (!child) return source.span(node);
      [node, key] = [child, entry?.key];
    }
    if (pinpoint.key && key) return source.span(key);
    if (node.kind !== "scalar" || !node.style) return source.span(node);
    if (pinpoint.offset !== undefined) return source.span(within(source.text, node, pinpoint.offset, pinpoint.length));
    const indent = node.style === "block" ? source.text.slice(node.start, node.end).search(/\S/) : 0;
    return source.span({ start: node.start + Math.max(0, indent), end: node.end });
  };
}

function within(source: string, node: ScalarNode, offset: number, length = 1): Place {
  const first = characterAt(source, node, offset);
  return { start: first.start, end: length > 1 ? characterAt(source, node, offset + length - 1).end : first.end };
}

/**
 * Where a character of the loaded text stands in the source. Folding and indentation only add or remove white space,
 * so the other characters are the same in both, in the same order.
 */
function characterAt(source: string, node: ScalarNode, offset: number): Required<Place> {
  const { text } = node;
  const quote = node.style === "'" || node.style === '"' ? 1 : 0;
  const end = (node.end as number) - quote;
  let index = 0;
  let after = { index: 0, position: node.start + quote };
  for (let position = after.position; position < end; ) {
    const [width, yields] = unitAt(source, position, node.style);
    if (yields > 0) {
      while (isBlank(text[index])) index++;
      if (offset < index) {
        // White space that opens a line stands just before the line's first character.
        const opensLine = after.index === 0 || text.slice(after.index, offset).includes("\n");
        if (!opensLine || text.slice(offset, index).includes("\n")) break;
        return { start: position - (index - offset), end: position - (index - offset) + 1 };
      }
      if (offset < index + yields) return { start: position, end: position + width };
      index += yields;
      after = { index, position: position + width };
    }
    position += width;
  }
  const start = Math.min(after.position + Math.max(0, offset - after.index), end);
  return { start, end: start + 1 };
}

/** How many characters of the source make the next unit, and how many that are not white space it yields. */
function unitAt(source: string, position: number, style: ScalarNode["style"]): [width: number, yields: number] {
  const character = source[position];
  if (style === "'" && character === "'") return [2, 1];
  if (style !== '"' || character !== "\\") return [1, isBlank(character) ? 0 : 1];
  const letter = source[position + 1] as string;
  const digits = { x: 2, u: 4, U: 8 }[letter];
  if (!digits) return [2, "nt \t\n".includes(letter) ? 0 : 1];
  const code = Number.parseInt(source.slice(position + 2, position + 2 + digits), 16);
  return [2 + digits, code > 0xffff ? 2 : isBlank(String.fromCharCode(code)) ? 0 : 1];
}

function isBlank(character: string | undefined): boolean {
  return character === " " || character === "\n" || character === "\t";
}
