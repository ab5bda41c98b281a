import type { ActionMetadata, Address, ConfigProblem, JSONSchemaObject } from "@catalyst/definition";
import { STEP_KEYS, YIELDING_STEP_KEYS } from "@catalyst/definition";
import { didYouMean, nearest, stringifyJson } from "@catalyst/definition/kit";
import { valueAt } from "../plan/kinds.js";
import { typeName } from "./data.js";
import { ourWordFor } from "./foreign-words.js";

export interface SchemaProblem extends ConfigProblem {
  at: Address;
  /** The fault is in the property's name, not its value. */
  key?: boolean;
  /** The property that is missing, or that an unknown one is most likely a misspelling of. */
  wanted?: string;
}

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a map",
  null: "nothing",
};

/** What an action's validator finds in a config, in an author's words. Values that `excused` accepts are let be. */
export function configProblems(
  name: string,
  { validate, configSchema }: Pick<ActionMetadata, "validate" | "configSchema">,
  config: unknown,
  excused: (value: unknown) => boolean = () => false,
): SchemaProblem[] {
  if (!validate || validate(config)) return [];
  const errors = (validate.errors ?? []).map((error) => ({ ...error, at: addressOf(error.instancePath, config) }));
  const problems = new Map<string, SchemaProblem>();
  const add = (problem: SchemaProblem): void => {
    const place = problem.code === "MissingProperty" ? problem.message : problem.at.join("/");
    if (!problems.has(place)) problems.set(place, problem);
  };

  for (const { keyword, params, message, at, instancePath } of errors) {
    const value = valueAt(config, at);
    if (keyword === "anyOf" || excused(value)) continue;
    const schema = schemaAt(configSchema, at);
    const subject = at.length > 0 ? `"${at.join(".")}" of ${name}` : `The config of ${name}`;
    if (keyword === "additionalProperties") {
      const property = String(params.additionalProperty);
      const known = Object.keys(schema?.properties ?? {});
      const candidates = at.length > 0 ? known : [...known, ...STEP_KEYS, ...YIELDING_STEP_KEYS];
      const ours = at.length === 0 ? ourWordFor(property) : undefined;
      const guidance = ours ?? didYouMean(property, candidates, `It takes ${known.join(", ") || "none"}.`);
      const owner = at.length > 0 ? subject : name;
      add({
        code: "UnknownProperty",
        message: `${owner} has no property "${property}".`,
        guidance,
        at: [...at, property],
        key: true,
        wanted: nearest(property, candidates),
      });
    } else if (keyword === "required") {
      const property = String(params.missingProperty);
      const guidance =
        property === "steps" && at.length === 2
          ? `Put the steps under "steps", as in ${at[0]}: [{steps: […]}].`
          : `Add "${property}". ${schema?.properties?.[property]?.description ?? ""}`.trim();
      add({
        code: "MissingProperty",
        message: `${at.length > 0 ? subject : name} needs "${property}".`,
        guidance,
        at,
        wanted: property,
      });
    } else if (keyword === "type" && typeof value === "bigint" && /number|integer/.test(String(params.type))) {
      const guidance = "Give a smaller number. An action that takes such ids has to accept text there.";
      add({ code: "InvalidValue", message: `${subject} cannot hold all the digits of ${value}.`, guidance, at });
    } else if (keyword === "type") {
      // In a union, one branch has the right type and a fault deeper down; the other branches' errors are noise.
      if (errors.some((other) => other.instancePath.startsWith(`${instancePath}/`))) continue;
      const same = errors.filter((other) => other.instancePath === instancePath && other.keyword !== "anyOf");
      if (same.some((other) => other.keyword === "required" || other.keyword === "additionalProperties")) continue;
      const types = same.flatMap((other) => (other.keyword === "type" ? String(other.params.type).split(",") : []));
      const wanted = [...new Set(types.map((type) => TYPE_NAMES[type]))].join(" or ");
      const guidance = schema?.description ?? `Give ${wanted}.`;
      add({ code: "WrongType", message: `${subject} must be ${wanted}, and is ${typeName(value)}.`, guidance, at });
    } else if (keyword === "enum" || keyword === "const") {
      const allowed = [params.allowedValues ?? params.allowedValue].flat().map(String);
      const guidance = didYouMean(String(value), allowed, `Use one of ${allowed.join(", ")}.`);
      add({ code: "InvalidValue", message: `${subject} cannot be ${stringifyJson(value)}.`, guidance, at });
    } else {
      add({
        code: "InvalidValue",
        message: `${subject} ${message}.`,
        guidance: schema?.description ?? "Correct the value.",
        at,
      });
    }
  }

  // A misspelt property is one mistake, not also a missing one.
  const all = [...problems.values()];
  const misspelt = all.flatMap(({ code, wanted }) => (code === "UnknownProperty" ? wanted : []));
  return all.filter(({ code, wanted }) => code !== "MissingProperty" || !misspelt.includes(wanted));
}

function addressOf(pointer: string, config: unknown): Address {
  const at: (string | number)[] = [];
  for (const part of pointer.split("/").slice(1)) {
    at.push(Array.isArray(valueAt(config, at)) ? Number(part) : part.replaceAll("~1", "/").replaceAll("~0", "~"));
  }
  return at;
}

function schemaAt(root: JSONSchemaObject | undefined, at: Address): JSONSchemaObject | undefined {
  const branches = (schema: JSONSchemaObject | undefined): JSONSchemaObject[] =>
    schema ? [schema, ...(schema.anyOf ?? [])] : [];
  let schema = root;
  for (const key of at) {
    const inner = branches(schema).map(({ items, properties, additionalProperties: others }) =>
      typeof key === "number" ? items : (properties?.[key] ?? (typeof others === "object" ? others : undefined)),
    );
    schema = inner.find(Boolean);
  }
  return branches(schema).find(({ properties }) => properties) ?? schema;
}
