import { impliedMap, type MapNode, mapAt, type Node, type ScalarNode, scalarAt } from "../text/node.js";
import type { Source } from "../text/source.js";
import { record, text, wrongShape } from "./shape.js";

const DETAILS = { type: text, description: text };
const namedOutput = record("An output", { name: text, ...DETAILS }, { name: "name: url", type: "type: string" });
const describedOutput = record("An output", DETAILS, { type: "type: string" });

/** A playbook's `outputs`: the types of its values, and a gate for each file that it lists. */
export function readOutputs(node: Node, source: Source): { types: MapNode; gates: Node[] } {
  const types = mapAt(node);
  const gates: Node[] = [];
  if (node.kind === "scalar") wrongShape(node, '"outputs"', "a map of types or a list of files", source);
  for (const [name, { key, value }] of node.kind === "map" ? node.entries : []) {
    const what = `The type of "${name}"`;
    const type = value.kind === "map" ? field(describedOutput(value, what, source), "type") : text(value, what, source);
    if (type) types.entries.set(name, { key, value: type });
  }
  for (const item of node.kind === "list" ? node.items : []) {
    if (item.kind !== "map") {
      gates.push(...fileGate(item, source));
      continue;
    }
    const output = namedOutput(item, "An output", source);
    const [key, value] = [field(output, "name"), field(output, "type")];
    if (key && value) types.entries.set(key.text, { key, value });
  }
  return { types, gates };
}

export function fileGate(file: Node, source: Source): Node[] {
  const path = text(file, 'A file under "outputs"', source);
  return path ? [impliedMap(file, { action: scalarAt(file, "file-exists"), config: impliedMap(file, { path }) })] : [];
}

function field(map: Node | undefined, name: string): ScalarNode | undefined {
  return (map as MapNode | undefined)?.entries.get(name)?.value as ScalarNode | undefined;
}
