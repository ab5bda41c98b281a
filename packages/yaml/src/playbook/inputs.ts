import { INPUT_TRANSFORMS } from "@catalyst/definition";
import { nearest } from "@catalyst/definition/kit";
import { asTyped, type MapNode, mapAt, type Node, scalarAt, textAt } from "../text/node.js";
import type { Source } from "../text/source.js";
import { FOREIGN_INPUT_KEYS } from "./foreign-keys.js";
import { rules } from "./rules.js";
import {
  anything,
  asFlag,
  asNumber,
  flag,
  isFlag,
  listOf,
  oneOf,
  readFields,
  renameKey,
  type Shape,
  text,
  wrongShape,
} from "./shape.js";
import { WRITTEN_TYPES } from "./vocabulary.js";

const EXAMPLE = 'Write it as in "- string: version" or "- {name: version, type: string}".';

const VALUE_SHAPES = new Map<string, Shape>(
  Object.entries({ string: asTyped, enum: asTyped, boolean: asFlag, number: asNumber }),
);

export const inputs: Shape = (node, what, source) =>
  node.kind === "list" ? listOf(input)(node, what, source) : wrongShape(node, what, "a list", source, EXAMPLE);

const input: Shape = (node, _what, source) => {
  if (node.kind !== "map") return wrongShape(node, "An input", "a map", source, EXAMPLE);
  const explicit = expandShorthand(node, source);
  const type = textAt(explicit, "type")?.toLowerCase() ?? "string";
  const value = VALUE_SHAPES.get(type === "integer" ? "number" : type) ?? anything;
  const fields = {
    name: text,
    type: oneOf([...WRITTEN_TYPES, "enum"]),
    description: text,
    required: flag,
    default: value,
    allowed: listOf(value),
    values: listOf(value),
    validation: rules,
    transform: oneOf(INPUT_TRANSFORMS),
    secret: flag,
    // Never present by now: they are here to be suggested.
    ...Object.fromEntries(WRITTEN_TYPES.map((name) => [name, anything])),
  };
  const read = readFields(explicit, fields, "An input", source, FOREIGN_INPUT_KEYS);
  renameKey(read, "values", "allowed");
  if (type === "enum" && !explicit.entries.has("values") && !explicit.entries.has("allowed")) {
    source.report(node, "MissingKey", 'An enum input needs "values".', 'Add them, as in "values: [fast, full]".');
  }
  const place = explicit.entries.get("type")?.value ?? node;
  if (type === "enum" || !read.entries.has("type")) setKey(read, "type", "string", place);
  if (type === "integer") {
    setKey(read, "type", "number", place);
    setKey(read, "integer", true, place);
  }
  if (read.entries.has("name")) return read;
  if (![...explicit.entries.keys()].some((key) => nearest(key, ["name", ...WRITTEN_TYPES]))) {
    source.report(node, "MissingKey", "This input has no name.", EXAMPLE);
  }
  return undefined;
};

/** Turns `string: version` into `name` and `type`. */
function expandShorthand(node: MapNode, source: Source): MapNode {
  const map = mapAt(node, node.entries);
  for (const type of WRITTEN_TYPES) {
    const entry = map.entries.get(type);
    // A playbook that was written as data has this flag beside its type.
    if (!entry || (type === "integer" && isFlag(entry.value) && map.entries.has("type"))) continue;
    map.entries.delete(type);
    if (map.entries.has("name") || map.entries.has("type")) {
      const guidance = 'Put "- " before each input, and give its name and type once.';
      source.report(entry.key, "ConflictingKeys", "This input already has a name or a type.", guidance);
    }
    map.entries.set("name", entry).set("type", { key: entry.key, value: entry.key });
  }
  return map;
}

function setKey(input: MapNode, key: string, value: string | boolean, place: Node): void {
  input.entries.set(key, { key: scalarAt(place, key), value: { ...scalarAt(place, String(value)), value } });
}
