/** A stretch of the source. Without `end`, it runs to the end of its line. */
export interface Place {
  start: number;
  end?: number;
}

export interface ScalarNode extends Place {
  kind: "scalar";
  /** As typed, without quotes or escapes. */
  text: string;
  value: string | number | bigint | boolean | null;
  /** Absent when the text is ours and not the author's. */
  style?: "plain" | "'" | '"' | "block";
}

export interface ListNode extends Place {
  kind: "list";
  items: Node[];
}

export interface MapNode extends Place {
  kind: "map";
  entries: Map<string, Entry>;
}

export interface Entry {
  key: ScalarNode;
  value: Node;
}

/** Aliases share nodes, so a node never changes once it is built. */
export type Node = ScalarNode | ListNode | MapNode;

export function scalarAt({ start, end }: Place, value: string | boolean): ScalarNode {
  return { kind: "scalar", start, end, text: String(value), value };
}

export function listAt({ start, end }: Place, items: Node[]): ListNode {
  return { kind: "list", start, end, items };
}

export function mapAt({ start, end }: Place, entries: Iterable<[string, Entry]> = []): MapNode {
  return { kind: "map", start, end, entries: new Map(entries) };
}

/** A map that the text does not spell out, whose keys all point at `place`. */
export function impliedMap(place: Place, values: Record<string, Node>): MapNode {
  return mapAt(
    place,
    Object.entries(values).map(([name, value]) => [name, { key: scalarAt(place, name), value }]),
  );
}

export function isNothing(node: Node): boolean {
  return node.kind === "scalar" && node.value === null;
}

/** The scalar as it was typed, so that `1.30` and `007` keep their zeros. Any other node is left as it is. */
export function asTyped(node: Node): Node {
  return node.kind === "scalar" && node.value !== null ? { ...node, value: node.text } : node;
}

export function textAt(map: MapNode, key: string): string | undefined {
  const node = map.entries.get(key)?.value;
  return node?.kind === "scalar" && node.value !== null ? node.text : undefined;
}

export function dataOf(node: Node, bigIntegers = true): unknown {
  if (node.kind === "scalar") return typeof node.value === "bigint" && !bigIntegers ? node.text : node.value;
  if (node.kind === "list") return node.items.map((item) => dataOf(item, bigIntegers));
  return Object.fromEntries(Array.from(node.entries, ([name, { value }]) => [name, dataOf(value, bigIntegers)]));
}
