import type { JSONSchemaObject } from "@catalyst/definition";
import { Ajv } from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import { eachSchema } from "./schema-walk.js";

/** Stand-ins for the two functions that ajv's output would import from ajv. */
const RUNTIME: Record<string, string> = {
  ucs2length: "(text) => [...text].length",
  equal: `function equal(a, b) {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object" || Array.isArray(a) !== Array.isArray(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && equal(a[key], b[key]));
}`,
};

/** A module that exports a validator for each schema and imports nothing. Schemas that ask the same share one. */
export function compileValidators(schemas: JSONSchemaObject[]): { code: string; names: string[] } {
  const ajv = new Ajv({
    allErrors: true,
    strict: false,
    validateFormats: false,
    code: { source: true, esm: true, lines: true },
  });
  const nameOfSchema = new Map<string, string>();
  const names = schemas.map((schema) => {
    // ajv copies parts of the schema into its output, where prose is only weight.
    const bare = structuredClone(schema);
    eachSchema(bare, (inner) => delete inner.description);
    const text = JSON.stringify(bare);
    const known = nameOfSchema.get(text);
    if (known) return known;
    const name = `config${nameOfSchema.size}`;
    nameOfSchema.set(text, name);
    ajv.addSchema(bare, name);
    return name;
  });
  const code = standalone
    .default(ajv, Object.fromEntries(names.map((name) => [name, name])))
    .replace(/require\("ajv\/dist\/runtime\/(equal|ucs2length)"\)\.default/g, (_, name) => RUNTIME[name] as string);
  return { code, names };
}
