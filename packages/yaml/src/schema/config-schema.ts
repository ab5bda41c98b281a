import type { ActionMetadata, JSONSchemaObject } from "@catalyst/definition";
import { flag, ref } from "./pieces.js";

/**
 * An action's config as an author may write it. Any value may be a placeholder, and any scalar may stand for text.
 * Nothing is required at the top, since a step can spread its config over the action's key and the keys beside it.
 */
export function authoredConfig({ configSchema = {}, properties = {}, does }: ActionMetadata): JSONSchemaObject {
  const kinds = new Map(Object.entries(properties));
  const inputs = does?.defines?.inputs;
  if (inputs !== undefined) kinds.delete(inputs);

  function allowPlaceholders(schema: JSONSchemaObject, path: string[]): JSONSchemaObject {
    const { description, default: fallback } = schema;
    if (kinds.get(path.join(".")) === "steps") return ref("steps", description);
    if (path.join() === inputs) return ref("inputs", description);
    const types = [schema.type ?? []].flat();
    const anyOf = [inner(schema, path), ref("placeholder"), { type: "null" }];
    if (types.includes("string")) anyOf.push({ type: ["number", "boolean"] });
    else if (types.includes("boolean")) anyOf.push(flag());
    return { description, default: fallback, anyOf };
  }

  function inner(schema: JSONSchemaObject, path: string[]): JSONSchemaObject {
    const { properties, additionalProperties, items, anyOf, $schema, description, ...rest } = schema;
    const child = (each: JSONSchemaObject, key: string): JSONSchemaObject => allowPlaceholders(each, [...path, key]);
    const named = properties && Object.entries(properties).map(([key, each]) => [key, child(each, key)]);
    return {
      ...rest,
      ...(path.length === 0 ? { required: undefined } : {}),
      properties: named && Object.fromEntries(named),
      additionalProperties:
        typeof additionalProperties === "object" ? child(additionalProperties, "*") : additionalProperties,
      items: items && !Array.isArray(items) ? child(items, "*") : undefined,
      anyOf: anyOf?.map((each) => allowPlaceholders(each, path)),
    };
  }

  const unlisted = [...kinds.keys()].filter((key) => !key.includes(".")).map((key) => [key, {}]);
  const listed = { ...Object.fromEntries(unlisted), ...configSchema.properties };
  return inner({ ...configSchema, properties: Object.keys(listed).length > 0 ? listed : undefined }, []);
}
