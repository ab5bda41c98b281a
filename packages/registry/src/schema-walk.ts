import type { JSONSchemaObject } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";

const MAPS = ["properties", "patternProperties"];
const NESTED = ["items", "additionalItems", "additionalProperties", "propertyNames", "not", "anyOf", "oneOf", "allOf"];

/** Visits a schema and all within it. It knows a keyword from a property that has a keyword's name. */
export function eachSchema(schema: JSONSchemaObject, visit: (schema: JSONSchemaObject) => void): void {
  visit(schema);
  const named = MAPS.flatMap((keyword) => Object.values(schema[keyword] ?? {}));
  const nested = NESTED.flatMap((keyword) => schema[keyword]);
  for (const inner of [...named, ...nested]) if (isRecord(inner)) eachSchema(inner, visit);
}
