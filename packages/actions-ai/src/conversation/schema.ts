import { CatalystError, type ConfigProblem } from "@catalyst/definition";
import { messageOf, stringifyJson } from "@catalyst/definition/kit";
import { Ajv, type ValidateFunction } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";

const SHOWN = 20;

/** Gives a function that lists what is wrong with a value. */
export function compileSchema(schema: Record<string, unknown>): (value: unknown) => string[] {
  const Dialect = /draft-0\d/.test(String(schema.$schema)) ? Ajv : Ajv2020;
  const { $schema: _, ...rest } = withDoubles(schema);
  let validate: ValidateFunction;
  try {
    // A misspelled keyword would check nothing, so it is an error.
    const options = {
      allErrors: true,
      strict: false,
      strictSchema: true,
      validateFormats: false,
      logger: false,
    } as const;
    validate = new Dialect(options).compile(rest);
  } catch (error) {
    const guidance = "Write a JSON Schema, such as {type: object, required: [title]}.";
    throw new CatalystError(`The schema is not valid: ${messageOf(error)}`, "InvalidSchema", guidance, error);
  }
  return (value) =>
    (validate(withDoubles(value)) ? [] : (validate.errors ?? []))
      .slice(0, SHOWN)
      .map(({ instancePath, message, params }) => {
        const detail = params.allowedValues ?? params.additionalProperty;
        return `${instancePath || "the answer"} ${message}${detail ? `: ${stringifyJson(detail)}` : ""}`;
      });
}

/** ajv knows no bigint. Only its copy is rounded. */
function withDoubles<T>(data: T): T {
  return JSON.parse(stringifyJson(data)) as T;
}

export function schemaProblems(schema: Record<string, unknown>): ConfigProblem[] {
  try {
    compileSchema(schema);
    return [];
  } catch (error) {
    return [{ ...(error as CatalystError).toJSON(), at: ["schema"] }];
  }
}
