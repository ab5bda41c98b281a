import { parseJson } from "@catalyst/definition/kit";
import { type Item, STEP_KEYS } from "../playbook.js";
import type { Document } from "./parse.js";
import { type Section, sectionsOf } from "./sections.js";

const NUMBERED = /^step\s*(\d+(?:\.\d+)*[a-z]?)(?:\s*[:：.\p{Pd}−]+\s*|\s+|$)(.*)$/iu;
const NAMED = /^step\s*[:：]\s*(.+?)(?:(?:\s+[\p{Pd}−]+\s*|\s*(?:--+|(?!-)[\p{Pd}−]+)\s*|[:：]\s+)(.*))?$/iu;
const LABEL = /^\s*(?:[-*+]\s+)?(\*\*|__)\s*([^*:：]+?)\s*(?:[:：]\s*\1|\1\s*[:：]|\1\s*$)\s*(.*)$/;
const BULLET = /^(\s*)(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?(.*)$/;
/** The id is in the heading. */
const PARTS = STEP_KEYS.filter((key) => key !== "id");
const ALIASES = new Map([
  ["suggested_routing", "routing"],
  ["dependencies", "depends_on"],
  ["input", "inputs"],
  ["action", "actions"],
  ["output", "outputs"],
  ["validations", "validation"],
]);

interface Line {
  text: string;
  indent: number;
  inner: Line[];
}

/** Reads the Markdown form into the YAML form's keys. */
export function readMarkdown(saved: string): Document {
  // With a special space after its marks, as in copied text, a heading would be none and its step would be lost.
  const text = saved.replace(/[\u00a0\u2007\u202f]/g, " ").replace(/^(#+)(?:\u3000|(?=step\b))/gim, "$1 ");
  // A rule right under a label would otherwise make a heading of it.
  const sections = sectionsOf(text, { underlined: false }).map((section) => ({
    ...section,
    title: section.title.replace(/\*\*|`/g, ""),
  }));
  const bodyOf = (title: RegExp): string[] =>
    sections.find((section) => title.test(section.title) && section.depth <= 2)?.body ?? [];
  const places: Map<string, number>[] = [];
  const steps = sections.flatMap((section, index) => {
    const [, number, numberedGoal] = NUMBERED.exec(section.title) ?? [];
    const [, name, namedGoal] = NAMED.exec(section.title) ?? [];
    if (section.depth !== 2 || (number ?? name) === undefined) return [];
    const end = sections.findIndex((other, at) => at > index && other.depth <= 2);
    const { parts, lines } = partsOf(sections.slice(index, end === -1 ? undefined : end));
    places.push(lines.set("id", section.line));
    const title = numberedGoal ?? namedGoal;
    return {
      id: name ?? `step_${number}`,
      ...(parts.goal && title ? { title } : {}),
      ...parts,
      goal: parts.goal || title,
    };
  });
  const value = {
    name: sections.find(({ depth }) => depth === 1)?.title,
    goal: bodyOf(/^(purpose|goal):?$/i)
      .filter((line) => !isRule(line))
      .map((line) => line.trimEnd())
      .filter(Boolean)
      .join("\n"),
    variables: pairsIn(bodyOf(/^variables:?$/i)),
    constraints: pairsIn(bodyOf(/^constraints:?$/i)),
    steps,
  };
  return {
    value,
    locate([, index, key]) {
      const place = places[Number(index)];
      const line = place?.get(String(key)) ?? place?.get("id") ?? 1;
      const excerpt = text.split("\n")[line - 1] ?? "";
      return { line, column: 1, length: excerpt.length, excerpt };
    },
  };
}

/** Labels are found line by line, since Markdown would fold one that follows a list into its last item. */
function partsOf(sections: Section[]): { parts: Record<string, unknown>; lines: Map<string, number> } {
  const found = new Map<string, { same: string; below: string[] }>();
  const lines = new Map<string, number>();
  for (const [index, { title, line, body, bodyLine }] of sections.entries()) {
    let below: string[] = [];
    const begin = (label: string, same: string, at: number): void => {
      const key = keyOf(label);
      below = found.get(key)?.below ?? [];
      if (found.has(key)) below.push(`- ${same}`);
      else found.set(key, { same: same.trim(), below });
      lines.set(key, at);
    };
    if (index > 0) begin(title.replace(/:$/, ""), "", line);
    let fenced = false;
    for (const [at, text] of body.entries()) {
      if (/^\s*(```|~~~)/.test(text)) fenced = !fenced;
      const [, , label, same = ""] = (!fenced && LABEL.exec(text)) || [];
      // Bold text that begins a list item is a label only if it is one of ours.
      if (label && (PARTS.includes(keyOf(label)) || !(BULLET.test(text) || /^\s/.test(text))))
        begin(label, same, bodyLine + at);
      else if (!isRule(text)) below.push(text);
    }
  }
  const parts = Array.from(found, ([key, { same, below }]) => [key, partValue(key, same, itemsIn(below))]);
  return { parts: Object.fromEntries(parts), lines };
}

function partValue(key: string, same: string, below: Item[]): unknown {
  const splits = key === "outputs" || key === "depends_on";
  const inline = splits ? same.replace(/^\[(.*)\]$/, "$1").split(/[,、]\s*(?![^(]*\))/) : [same];
  const all = [...inline.filter(Boolean), ...below];
  const plain = all.map((item) => (typeof item === "string" ? item.replaceAll("`", "").trim() : item));
  if (key === "depends_on")
    return plain.map((name) => unquote(String(name))).filter((name) => !/^(none|n\/a|[-—]|なし|无)$/i.test(name));
  if (key === "condition") return unquote(plain.join(" "));
  if (key === "goal") return all.filter((item) => typeof item === "string").join(" ");
  return key === "validation" ? plain : all;
}

function itemsIn(lines: string[]): Item[] {
  const top: Line = { text: "", indent: -1, inner: [] };
  const open = [top];
  for (const raw of lines
    .join("\n")
    .replace(/<!--[\s\S]*?-->/g, "")
    .split("\n")) {
    const [, space, text] = BULLET.exec(raw.replaceAll("\t", "    ")) ?? [];
    const last = open.at(-1) as Line;
    if (space === undefined || text === undefined) {
      if (raw.trim() === "") continue;
      if (last !== top && /^\s/.test(raw)) last.text += ` ${raw.trim()}`;
      else top.inner.push({ text: raw.trim(), indent: 0, inner: [] });
      continue;
    }
    while ((open.at(-1) as Line).indent >= space.length) open.pop();
    const line = { text: text.trim(), indent: space.length, inner: [] };
    open.at(-1)?.inner.push(line);
    open.push(line);
  }
  const toItem = ({ text, inner }: Line): Item =>
    inner.length > 0 ? { [text.replace(/:$/, "")]: inner.map(toItem) } : text;
  return top.inner.filter(({ text }) => text !== "").map(toItem);
}

function pairsIn(lines: string[]): Record<string, unknown> {
  const pairs = lines.flatMap((line): [string, unknown][] => {
    const item = BULLET.exec(line)?.[2]
      ?.replace(/\*\*|`/g, "")
      .trim();
    if (!item) return [];
    const [, key, text = ""] = /^([^:：]+?)\s*[:：]\s*(.*)$/.exec(item) ?? [];
    if (key === undefined) return [[item, true]];
    try {
      return [[key, parseJson(text)]];
    } catch {
      const list = /^\[(.*)\]$/.exec(text)?.[1];
      return [[key, list === undefined ? unquote(text) : list.split(",").map((entry) => unquote(entry.trim()))]];
    }
  });
  return Object.fromEntries(pairs);
}

function keyOf(label: string): string {
  const key = label
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
  return ALIASES.get(key) ?? key;
}

function unquote(text: string): string {
  return text.replace(/^"([^"]*)"$|^'([^']*)'$/, "$1$2");
}

function isRule(line: string): boolean {
  return /^\s*([-*_])(\s*\1){2,}\s*$/.test(line);
}
