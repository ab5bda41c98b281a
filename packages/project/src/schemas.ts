import type { ConfigValidator, JSONSchemaObject } from "@catalyst/definition";

/** Compiles a schema that was not known at build time. ajv is slow to load, so only such a schema loads it. */
export async function compileSchema(schema: JSONSchemaObject): Promise<ConfigValidator> {
  const { Ajv } = await import("ajv");
  return new Ajv({ allErrors: true, strict: false, meta: false, validateSchema: false, logger: false }).compile(schema);
}
