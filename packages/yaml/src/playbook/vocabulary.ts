import type { ActionMetadata, ActionRegistry, JSONSchemaObject } from "@catalyst/definition";
import { INPUT_TYPES } from "@catalyst/definition";
import { type MapNode, type Node, textAt } from "../text/node.js";

/** What the loader must know of an action, or of a function that the playbook defines. */
export interface Signature
  extends Pick<ActionMetadata, "primaryProperty" | "properties" | "configSchema" | "flow" | "does" | "yields"> {
  /** A function's inputs, in order. */
  positional?: JSONSchemaObject[];
}

export type Vocabulary = ReadonlyMap<string, Signature>;

/** The types of input that a file may name. An `integer` is a number that must be whole. */
export const WRITTEN_TYPES = [...INPUT_TYPES, "integer"] as const;

/** Names that older playbooks give to actions. */
export const ALIASES: ReadonlyMap<string, string> = new Map([["sub-playbook", "playbook"]]);

/** Every name that can be a step's action in this playbook. */
export function vocabularyOf(root: Node, actions: ActionRegistry): Vocabulary {
  const vocabulary = new Map<string, Signature>(Object.entries(actions));
  for (const [alias, name] of ALIASES) {
    const signature = vocabulary.get(name);
    if (signature) vocabulary.set(alias, signature);
  }
  const definers = [...vocabulary].flatMap(([name, { does }]) =>
    does?.defines ? { action: name, ...does.defines } : [],
  );
  const visit = (node: Node): void => {
    if (node.kind === "list") node.items.forEach(visit);
    if (node.kind !== "map") return;
    for (const definer of definers) {
      const defined = definitionIn(node, definer);
      if (defined && (vocabulary.get(defined.name)?.yields ?? !vocabulary.has(defined.name)))
        vocabulary.set(defined.name, signatureOf(defined.inputs));
    }
    for (const { value } of node.entries.values()) visit(value);
  };
  visit(root);
  return vocabulary;
}

export function declares({ configSchema, properties, primaryProperty }: Signature, key: string): boolean {
  return (
    key === primaryProperty ||
    Object.hasOwn(configSchema?.properties ?? {}, key) ||
    Object.hasOwn(properties ?? {}, key)
  );
}

/** Whether it is known to take no key beyond those that it declares. */
export function isClosed({ configSchema, positional }: Signature): boolean {
  return configSchema?.additionalProperties === false || positional !== undefined;
}

/** An effect with no schema can take any key. */
export function isOpen({ configSchema, flow }: Signature): boolean {
  return !configSchema && !flow;
}

/** `definer` is a flow that defines functions, with the properties that hold a function's name and inputs. */
function definitionIn(
  step: MapNode,
  definer: { action: string; name: string; inputs: string },
): { name: string; inputs?: Node } | undefined {
  const { action } = definer;
  const named = textAt(step, "action") === action || textAt(step, "type") === action;
  if (!named && !step.entries.has(action)) return undefined;
  const inner = (step.entries.get(action) ?? step.entries.get("config"))?.value;
  const config = inner?.kind === "map" ? inner : step;
  const field = (key: string): Node | undefined => (step.entries.get(key) ?? config.entries.get(key))?.value;
  const name =
    inner?.kind === "scalar" && inner.text ? inner.text : (textAt(config, definer.name) ?? textAt(step, definer.name));
  return name !== undefined && field("steps") ? { name, inputs: field(definer.inputs) } : undefined;
}

function signatureOf(inputs: Node | undefined): Signature {
  const declared = (inputs?.kind === "list" ? inputs.items : []).flatMap((input) => {
    if (input.kind !== "map") return [];
    const short = WRITTEN_TYPES.find((type) => input.entries.has(type));
    const type = short ?? textAt(input, "type")?.toLowerCase() ?? "string";
    return [[textAt(input, short ?? "name") ?? "", { type: type === "enum" ? "string" : type }] as const];
  });
  return { configSchema: { properties: Object.fromEntries(declared) }, positional: declared.map(([, type]) => type) };
}
