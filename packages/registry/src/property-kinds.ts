import { type ActionTraits, CatalystError, type JSONSchemaObject, type PropertyKind } from "@catalyst/definition";
import { didYouMean, isRecord } from "@catalyst/definition/kit";

/** What an author writes for each kind, where that is not what the action receives. */
const AUTHORED: Record<PropertyKind, JSONSchemaObject | undefined> = {
  code: { type: "string" },
  duration: { type: ["number", "string"] },
  condition: {},
  deferred: {},
  steps: { type: "array" },
  path: undefined,
  url: undefined,
  literal: undefined,
};

/** Holds the traits to the schema, and rewrites each property that has a kind into its authored form. */
export function applyTraits(
  schema: JSONSchemaObject,
  { primaryProperty, properties = {}, blocks = {} }: ActionTraits,
): void {
  if (primaryProperty !== undefined) find(schema, primaryProperty, "primaryProperty");
  for (const [path, { when, unless, over, atOnce, locals = [] }] of Object.entries(blocks)) {
    const named = locals.map((local) => (typeof local === "string" ? undefined : local.from));
    for (const property of [path, when, unless, over, atOnce, ...named]) if (property) find(schema, property, "blocks");
  }
  for (const [path, kind] of Object.entries(properties)) {
    if (!Object.hasOwn(AUTHORED, kind)) {
      const kinds = Object.keys(AUTHORED);
      throw new CatalystError(
        `"${kind}", given for "${path}", is not a kind of property.`,
        "InvalidAction",
        didYouMean(String(kind), kinds, `The kinds are ${kinds.join(", ")}.`),
      );
    }
    const authored = AUTHORED[kind];
    for (const property of find(schema, path, "properties")) {
      if (!authored) continue;
      for (const keyword of Object.keys(property)) {
        if (keyword !== "description" && keyword !== "default") delete property[keyword];
      }
      Object.assign(property, authored);
    }
  }
}

function find(schema: JSONSchemaObject, path: string, trait: string): JSONSchemaObject[] {
  let places = [schema];
  for (const key of path.split(".")) {
    const branches = places.flatMap(branchesOf);
    places = branches.flatMap((branch) => childrenOf(branch, key)).filter(isRecord);
    if (places.length > 0) continue;
    const known = branches.flatMap((branch) => Object.keys(branch.properties ?? {}));
    throw new CatalystError(
      `its \`${trait}\` names "${path}", which its config lacks.`,
      "UnknownProperty",
      didYouMean(key, known, "Add the property to the config type, or take it out of the static."),
    );
  }
  return places;
}

function branchesOf(schema: JSONSchemaObject): JSONSchemaObject[] {
  const branches = [schema.anyOf, schema.oneOf, schema.allOf].flat().filter(isRecord);
  return [schema, ...branches.flatMap(branchesOf)];
}

function childrenOf({ properties = {}, items, additionalProperties }: JSONSchemaObject, key: string): unknown[] {
  if (key === "*") return [items, additionalProperties, Object.values(properties)].flat();
  return Object.hasOwn(properties, key) ? [properties[key]] : [];
}
