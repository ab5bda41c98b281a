import type { JSONSchemaObject } from "@catalyst/definition";
import { asTyped, isNothing, listAt, mapAt, type Node, type ScalarNode } from "../text/node.js";
import type { Source } from "../text/source.js";
import { inputs } from "./inputs.js";
import { asFlag, type Shape } from "./shape.js";
import type { Signature } from "./vocabulary.js";

const TEXT: JSONSchemaObject = { type: "string" };
/** A child's inputs have types that only the child knows, so a number with more to it than its value stays text. */
const CHILD_INPUTS: JSONSchemaObject = { additionalProperties: { type: ["string", "number", "boolean"] } };
const OPTIONAL_BLOCKS = ["else", "finally"];

/** Reads the nested steps in a config, and gives each scalar the type that its place wants. */
export function readConfig(config: Node, signature: Signature, steps: Shape, source: Source): Node {
  const kinds = Object.entries(signature.properties ?? {}).map(([path, kind]) => ({ path: path.split("."), kind }));

  function read(node: Node, schemas: JSONSchemaObject[], path: string[]): Node | undefined {
    const name = path.at(-1) ?? "";
    const kind = kinds.find((each) => matches(each.path, path))?.kind;
    if (kind === "steps") {
      if (isNothing(node) && OPTIONAL_BLOCKS.includes(name)) return undefined;
      return steps(node, `"${name}"`, source) ?? listAt(node, []);
    }
    const { defines, calls } = signature.does ?? {};
    const isInputs = path.length === 1 && name === ((defines ?? calls)?.inputs ?? "inputs");
    if (isInputs && isNothing(node) && signature.flow) return undefined;
    if (isInputs && defines) return inputs(node, '"inputs"', source);
    const wanted = kind === "code" || kind === "path" || kind === "url" ? [TEXT] : schemas.flatMap(alternatives);
    if (node.kind === "scalar" && wanted.every(({ type }) => !type)) hintAtLostZeros(node, source);
    // Playbooks rely on a `var` of many digits being text. Within a list or a map, such a value is a number.
    if (node.kind === "scalar" && typeof node.value === "bigint" && path.length <= 1) return asTyped(node);
    if (node.kind === "scalar") return asSchemaType(node, wanted);
    if (node.kind === "list") {
      const items = schemas.flatMap(alternatives).flatMap(({ items }) => (items ? [items] : []));
      const itemSchemas = (index: number): JSONSchemaObject[] =>
        path.length === 0 && signature.positional ? signature.positional.slice(index, index + 1) : items;
      return listAt(
        node,
        node.items.map((item, index) => read(item, itemSchemas(index), [...path, String(index)]) ?? item),
      );
    }
    const owners = isInputs && calls ? [CHILD_INPUTS] : schemas.flatMap(alternatives);
    const map = mapAt(node);
    for (const [property, { key, value }] of node.entries) {
      const inner = owners.flatMap((schema) => propertySchema(schema, property));
      const result = read(value, inner, [...path, property]);
      if (result) map.entries.set(property, { key, value: result });
    }
    return map;
  }

  const whole =
    config.kind === "scalar" ? (signature.positional?.[0] ?? signature.configSchema) : signature.configSchema;
  return read(config, whole ? [whole] : [], []) ?? config;
}

/** Where any type will do, YAML makes a number of what may be a version or an id. */
function hintAtLostZeros(node: ScalarNode, source: Source): void {
  if (typeof node.value !== "number" || !/^(0\d+|\d+\.\d*0)$/.test(node.text)) return;
  const guidance = `Write "${node.text}" in quotes to keep it as it is, or ${node.value} for the number.`;
  source.report(node, "NumberLosesZeros", `${node.text} is read as the number ${node.value}.`, guidance, {
    hint: true,
  });
}

function matches(pattern: string[], path: string[]): boolean {
  return pattern.length === path.length && pattern.every((part, index) => part === "*" || part === path[index]);
}

function alternatives(schema: JSONSchemaObject): JSONSchemaObject[] {
  return schema.anyOf ? schema.anyOf.flatMap(alternatives) : [schema];
}

function propertySchema({ properties, additionalProperties }: JSONSchemaObject, name: string): JSONSchemaObject[] {
  if (properties && Object.hasOwn(properties, name)) return [properties[name] as JSONSchemaObject];
  return typeof additionalProperties === "object" ? [additionalProperties] : [];
}

function asSchemaType(node: ScalarNode, schemas: JSONSchemaObject[]): Node {
  const types = schemas.flatMap(({ type }) => type ?? []).map((type) => (type === "integer" ? "number" : type));
  if (!types.includes("string")) return types.includes("boolean") ? asFlag(node) : node;
  const exact = typeof node.value !== "number" || String(node.value) === node.text;
  return types.includes(typeof node.value) && exact ? node : asTyped(node);
}
