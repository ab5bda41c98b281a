import type { InputParameter } from "@catalyst/definition";
import type { ListItem, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { toString as textIn } from "mdast-util-to-string";

export interface MarkdownOutline {
  /** YAML, with an empty first line so that its line numbers are the file's. */
  frontMatter?: string;
  description?: string;
  inputs: InputParameter[];
}

const FRONT_MATTER = /^\s*---[ \t]*(\n[\s\S]*?\n|\n)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const INPUT = /^(?:--)?([A-Za-z_][\w-]*)\s*(?:\(([^)]*)\))?\s*(?:[:–—-]\s*|$)([\s\S]*)$/;

/** `text` has no byte order mark, and its lines end in LF. */
export function outline(text: string): MarkdownOutline {
  const [block = "", frontMatter] = FRONT_MATTER.exec(text) ?? [];
  const nodes = fromMarkdown(text.slice(block.length)).children;
  const paragraph = nodes.find(({ type }) => type === "paragraph");
  const items = section(nodes, /^inputs?:?$/i).flatMap((node) => (node.type === "list" ? node.children : []));
  const inputs = new Map(items.flatMap(inputOf).map((input) => [input.name, input]));
  return {
    frontMatter,
    description: paragraph && textIn(paragraph).replace(/^goal:\s*/i, ""),
    inputs: [...inputs.values()],
  };
}

function section(nodes: RootContent[], title: RegExp): RootContent[] {
  const start = nodes.findIndex((node) => node.type === "heading" && title.test(textIn(node).trim()));
  const heading = nodes[start];
  if (heading?.type !== "heading") return [];
  const end = nodes.findIndex((node, at) => at > start && node.type === "heading" && node.depth <= heading.depth);
  return nodes.slice(start + 1, end === -1 ? undefined : end);
}

/** An item names an input when it begins with code or bold text. */
function inputOf({ children: [first] }: ListItem): InputParameter[] {
  if (first?.type !== "paragraph" || !["strong", "inlineCode"].includes(first.children[0]?.type ?? "")) return [];
  const [, name, note = "", description = ""] = INPUT.exec(textIn(first).trim()) ?? [];
  if (name === undefined) return [];
  const required = /^required\b|,\s*required\b/i.test(note) || /^required\b|\(required\)/i.test(description);
  return [{ name, type: "string", description: description || undefined, required }];
}
