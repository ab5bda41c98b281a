import { isRecord, stringifyJson } from "@catalyst/definition/kit";
import type { Output } from "ai";

type Schema = Record<string, unknown>;

/**
 * Asks the provider itself to hold a reply to the schema. Providers allow only the properties that a schema lists, so
 * one with an open map is left to the prompt. The reply is checked afterwards either way.
 */
export function structuredOutput(
  schema: Schema | undefined,
): { output: Output.Output<string, string, never>; strict: boolean } | undefined {
  if (schema?.type !== "object") return undefined;
  const plain = JSON.parse(stringifyJson(schema)) as Schema;
  const objects = objectsIn(plain);
  if (!objects.every(listsItsProperties)) return undefined;
  const output: Output.Output<string, string, never> = {
    name: "answer",
    responseFormat: Promise.resolve({ type: "json", name: "answer", schema: plain }),
    parseCompleteOutput: async ({ text }) => text,
    parsePartialOutput: async ({ text }) => ({ partial: text }),
    createElementStreamTransform: () => undefined,
  };
  return { output, strict: objects.every(isClosed) };
}

function objectsIn(part: unknown): Schema[] {
  if (Array.isArray(part)) return part.flatMap(objectsIn);
  if (!isRecord(part)) return [];
  return [...([part.type].flat().includes("object") ? [part] : []), ...Object.values(part).flatMap(objectsIn)];
}

function listsItsProperties({ properties, required = [], additionalProperties, patternProperties }: Schema): boolean {
  if (!isRecord(properties) || additionalProperties || patternProperties) return false;
  return [required].flat().every((name) => Object.hasOwn(properties, String(name)));
}

function isClosed({ properties = {}, required = [], additionalProperties }: Schema): boolean {
  return additionalProperties === false && Object.keys(properties as Schema).length === [required].flat().length;
}
