import { didYouMean, exactNumber, isNumeric } from "@catalyst/definition/kit";
import { asTyped, isNothing, type ListNode, listAt, type MapNode, mapAt, type Node } from "../text/node.js";
import type { Source } from "../text/source.js";

/** Reads one node, which a message calls `what`. Gives undefined once it has reported a mistake. */
export type Shape = (node: Node, what: string, source: Source) => Node | undefined;

const FLAGS = new Map<string, boolean>([
  ...["true", "yes", "on"].map((word) => [word, true] as const),
  ...["false", "no", "off"].map((word) => [word, false] as const),
]);
/** A number that was put in quotes. */
export const DECIMAL = /^-?\d{1,15}(\.\d+)?$/;
export const FLAG_WORDS = [...FLAGS.keys()];

export function wrongShape(node: Node, what: string, wanted: string, source: Source, guidance?: string): undefined {
  const found =
    node.kind !== "scalar" ? `a ${node.kind}` : isNothing(node) ? "empty" : JSON.stringify(node.text.slice(0, 60));
  source.report(
    node,
    "InvalidType",
    `${what} must be ${wanted}, but it is ${found}.`,
    guidance ?? `Make it ${wanted}.`,
  );
  return undefined;
}

/** Older YAML reads `yes` and `off` as booleans, and people still write them. */
export function asFlag(node: Node): Node {
  const value = node.kind === "scalar" ? FLAGS.get(node.text.toLowerCase()) : undefined;
  return node.kind === "scalar" && value !== undefined ? { ...node, value } : node;
}

export function isFlag(node: Node): boolean {
  return node.kind === "scalar" && FLAGS.has(node.text.toLowerCase());
}

export const anything: Shape = (node) => node;

export const scalar: Shape = (node, what, source) =>
  node.kind === "scalar" && !isNothing(node) ? node : wrongShape(node, what, "text", source);

export const text: Shape = (node, what, source) => scalar(node, what, source) && asTyped(node);

export const flag: Shape = (node, what, source) =>
  isFlag(node) ? asFlag(node) : wrongShape(node, what, "true or false", source);

export function asNumber(node: Node): Node {
  return node.kind === "scalar" && DECIMAL.test(node.text) ? { ...node, value: exactNumber(node.text) } : node;
}

export const number: Shape = (node, what, source) => {
  const read = asNumber(node);
  return read.kind === "scalar" && isNumeric(read.value) ? read : wrongShape(node, what, "a number", source);
};

export const anyMap: Shape = (node, what, source) =>
  node.kind === "map" ? node : wrongShape(node, what, "a map", source);

/** One of `words`, in any letter case. */
export function oneOf(words: readonly string[]): Shape {
  return (node, what, source) => {
    const typed = node.kind === "scalar" ? node.text : "";
    const value = words.find((word) => word.toLowerCase() === typed.toLowerCase());
    if (node.kind === "scalar" && value) return { ...node, value, text: value };
    return wrongShape(node, what, `one of ${words.join(", ")}`, source, didYouMean(typed, words, "Use one of those."));
  };
}

export function listOf(item: Shape): (...shape: Parameters<Shape>) => ListNode | undefined {
  return (node, what, source) => {
    if (node.kind !== "list") return wrongShape(node, what, "a list", source, 'Begin each item with "- ".');
    return listAt(
      node,
      node.items.flatMap((each) => item(each, `An item of ${what}`, source) ?? []),
    );
  };
}

/** A list of texts, where a single one needs no brackets. */
export const texts: Shape = (node, what, source) =>
  listOf(text)(node.kind === "scalar" ? listAt(node, [node]) : node, what, source);

/**
 * Reads the known keys of a map, and reports the others. A key with nothing after it counts as absent. `foreign`
 * has the guidance for keys that other tools use.
 */
export function readFields(
  map: MapNode,
  shapes: Record<string, Shape>,
  owner: string,
  source: Source,
  foreign: Record<string, string> = {},
): MapNode {
  const read = mapAt(map);
  for (const [name, { key, value }] of map.entries) {
    if (!Object.hasOwn(shapes, name)) {
      const known = Object.keys(shapes);
      const guidance = Object.hasOwn(foreign, name)
        ? (foreign[name] as string)
        : didYouMean(name, known, `The keys are ${known.join(", ")}.`);
      source.report(key, "UnknownKey", `${owner} has no key "${name}".`, guidance);
      continue;
    }
    const node = isNothing(value) ? undefined : shapes[name]?.(value, `"${name}"`, source);
    if (node) read.entries.set(name, { key, value: node });
  }
  return read;
}

/** Whether the map has `name`. Its absence is reported unless a misspelling of it has been. */
export function requireKey(map: MapNode, name: string, owner: string, source: Source, example: string): boolean {
  const entry = map.entries.get(name);
  if (entry && !isNothing(entry.value)) return true;
  if (entry || ![...map.entries.keys()].some((key) => didYouMean(key, [name]))) {
    source.report(entry?.key ?? map, "MissingKey", `${owner} needs "${name}".`, `Add it, as in "${example}".`);
  }
  return false;
}

/** A map with these keys. `required` gives an example of each that it cannot do without. */
export function record(owner: string, shapes: Record<string, Shape>, required: Record<string, string> = {}): Shape {
  return (node, what, source) => {
    if (node.kind !== "map") return wrongShape(node, what, "a map", source);
    const read = readFields(node, shapes, owner, source);
    for (const [name, example] of Object.entries(required)) requireKey(node, name, owner, source, example);
    return Object.keys(required).every((name) => read.entries.has(name)) ? read : undefined;
  };
}

export function renameKey(map: MapNode, from: string, to: string): void {
  const entry = map.entries.get(from);
  map.entries.delete(from);
  if (entry && !map.entries.has(to)) map.entries.set(to, entry);
}
