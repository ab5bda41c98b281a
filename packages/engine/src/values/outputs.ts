import { CatalystError, textOf } from "@catalyst/definition";
import { isNumeric, isRecord } from "@catalyst/definition/kit";
import { typeName } from "./data.js";
import type { Variables } from "./scope.js";

export const OUTPUT_TYPES: Record<string, (value: unknown) => boolean> = {
  string: (value) => typeof value === "string" || typeof value === "bigint",
  number: isNumeric,
  boolean: (value) => typeof value === "boolean",
  list: Array.isArray,
  array: Array.isArray,
  object: isRecord,
};

/** What a `return` gave, or else the variables that `declared` names. Throws if one is missing or of the wrong type. */
export function outputsOf(
  declared: Record<string, string> = {},
  returned: unknown,
  scope: Variables,
): Record<string, unknown> {
  const names = Object.keys(declared);
  const outputs = isRecord(returned) ? returned : Object.fromEntries(names.map((name) => [name, scope.get(name)]));
  const gaveOthers = Object.keys(outputs).some((name) => !names.includes(name));
  for (const name of names) {
    const value = outputs[name];
    if (value === undefined) {
      if (gaveOthers) continue;
      const guidance = `Set it with \`var: ${name}\`, name a step so, or give it in a \`return\`.`;
      throw new CatalystError(`The output "${name}" was never set.`, "MissingOutput", guidance);
    }
    const type = String(declared[name]).toLowerCase();
    // A skipped step's value is null, whatever its type would have been.
    if (value !== null && Object.hasOwn(OUTPUT_TYPES, type) && !OUTPUT_TYPES[type]?.(value)) {
      const message = `The output "${name}" is declared as ${type}, and is ${typeName(value)}.`;
      throw new CatalystError(message, "InvalidOutput", "Correct the value, or the type under `outputs`.");
    }
  }
  // Output that was cut or is not text is an error to use, and giving it out is a use.
  textOf(outputs);
  return outputs;
}
