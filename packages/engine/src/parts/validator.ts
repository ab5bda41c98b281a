import { type ActionMetadata, CatalystError, type JSONSchemaObject } from "@catalyst/definition";
import { isRecord, messageOf } from "@catalyst/definition/kit";
import { type Kinds, kindsOf, kindsWithin } from "../plan/kinds.js";

/**
 * Gives an action its `validate`, if it has a schema that no registry compiled. Gives a promise only then, since ajv
 * is slow to load.
 */
export function compileValidator(name: string, action: ActionMetadata): Promise<void> | undefined {
  const { configSchema, validate } = action;
  if (!configSchema || validate) return undefined;
  return import("ajv").then(({ Ajv }) => {
    const ajv = new Ajv({ allErrors: true, strict: false, meta: false, validateSchema: false, logger: false });
    try {
      action.validate ??= ajv.compile(asAuthored(configSchema, kindsOf(action)));
    } catch (error) {
      const message = `The configSchema of "${name}" is not valid: ${messageOf(error)}.`;
      throw new CatalystError(message, "InvalidAction", "Correct it in the action's class.");
    }
  });
}

/** A class may describe these properties as it receives them, which is not how an author writes them. */
function asAuthored(schema: JSONSchemaObject, kinds: Kinds | undefined): JSONSchemaObject {
  if (!kinds || !isRecord(schema)) return schema;
  if (kinds.kind === "code") return { type: "string" };
  if (kinds.kind === "steps") return { type: "array" };
  if (kinds.kind === "duration" || kinds.kind === "condition" || kinds.kind === "deferred") return {};
  const { properties, items } = schema;
  const inner = Object.entries(properties ?? {}).map(([key, own]) => [key, asAuthored(own, kindsWithin(kinds, key))]);
  return {
    ...schema,
    ...(properties ? { properties: Object.fromEntries(inner) } : {}),
    ...(items ? { items: asAuthored(items, kinds.within?.get("*")) } : {}),
  };
}
