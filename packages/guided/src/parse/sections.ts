import { fromMarkdown } from "mdast-util-from-markdown";

export interface Section {
  depth: number;
  /** As written, without its `#`. */
  title: string;
  /** The heading's line, counted from 1. */
  line: number;
  /** The lines up to the next heading of any depth, of which the first is `bodyLine`. */
  body: string[];
  bodyLine: number;
}

const FRONT_MATTER = /^---[ \t]*\n[\s\S]*?\n---[ \t]*(?=\n|$)/;

/** Cuts a document at its headings. A heading in a code block or a comment is none. */
export function sectionsOf(text: string, { underlined = true } = {}): Section[] {
  const plain = text.replace(FRONT_MATTER, (block) => block.replace(/[^\n]/g, ""));
  const lines = plain.split("\n");
  const headings = fromMarkdown(plain).children.flatMap((node) => {
    const { position } = node;
    if (node.type !== "heading" || !position) return [];
    const { start, end } = position;
    return underlined || start.line === end.line ? { depth: node.depth, line: start.line, bodyLine: end.line + 1 } : [];
  });
  return headings.map((heading, index) => ({
    ...heading,
    title: (lines[heading.line - 1] ?? "").replace(/^\s*#+\s*|\s+#+\s*$/g, "").trim(),
    body: lines.slice(heading.bodyLine - 1, (headings[index + 1]?.line ?? lines.length + 1) - 1),
  }));
}
