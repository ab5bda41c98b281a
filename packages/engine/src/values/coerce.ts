import { type JSONSchemaObject, textOf } from "@catalyst/definition";
import { exactNumber, isRecord } from "@catalyst/definition/kit";

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const BOOLEANS = new Map([
  ...["true", "yes", "on", "1"].map((word) => [word, true] as const),
  ...["false", "no", "off", "0"].map((word) => [word, false] as const),
]);

export function numberFrom(text: string): number | bigint | undefined {
  const number = NUMBER.test(text.trim()) ? exactNumber(text) : Number.NaN;
  return typeof number === "bigint" || Number.isFinite(number) ? number : undefined;
}

export function booleanFrom(text: string): boolean | undefined {
  return BOOLEANS.get(text.trim().toLowerCase());
}

/**
 * Bends a value to the type that its schema asks for, where that loses nothing: 7 to "7", and "7" to 7. A list or a
 * map becomes JSON text only if it was `computed`; written out in the playbook, it is a mistake.
 */
export function coerce(value: unknown, schema: JSONSchemaObject | undefined, computed: boolean): unknown {
  if (!schema || value === undefined) return value;
  // Most values are text or numbers that already fit.
  if (typeof value !== "object" && !schema.anyOf && (schema.type ?? typeof value) === typeof value) return value;
  const branches = schema.anyOf ?? [schema];
  const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  const fitting = branches.find((branch) => branch.type === undefined || allows(branch, type));
  return fitting ? coerceWithin(value, fitting, computed) : convert(value, branches, computed);
}

function convert(value: unknown, branches: JSONSchemaObject[], computed: boolean): unknown {
  const wants = (name: string): boolean => branches.some((branch) => allows(branch, name));
  // A schema's number is a double. A bigint that it would round stays one, and is refused unless text will do.
  if (typeof value === "bigint" && !wants("string")) return exactNumber(String(value));
  if (typeof value === "string") {
    return (
      (wants("number") ? numberFrom(value) : undefined) ?? (wants("boolean") ? booleanFrom(value) : undefined) ?? value
    );
  }
  return wants("string") && (computed || typeof value !== "object") ? textOf(value) : value;
}

function allows({ type }: JSONSchemaObject, name: string): boolean {
  const matches = (one: string | undefined): boolean => one === name || (one === "integer" && name === "number");
  return Array.isArray(type) ? type.some(matches) : matches(type);
}

function coerceWithin(value: unknown, schema: JSONSchemaObject, computed: boolean): unknown {
  const { items, properties, additionalProperties, required } = schema;
  // What needs no change stays the same object, by which the codec knows where its secrets are.
  if (Array.isArray(value)) {
    const list = items ? value.map((item) => coerce(item, items, computed)) : value;
    return list.every((item, at) => item === value[at]) ? value : list;
  }
  const others = isRecord(additionalProperties) ? additionalProperties : undefined;
  if (!isRecord(value) || !(properties || others)) return value;
  // A copy has every key as its own, so even `__proto__` is set like any other.
  let copy: Record<string, unknown> | undefined;
  for (const key of Object.keys(value)) {
    const inner = value[key];
    const declared = properties && Object.hasOwn(properties, key) ? properties[key] : undefined;
    const typed = declared && (declared.type ?? declared.anyOf) !== undefined;
    // An optional input that was not given leaves an optional property unset.
    const isUnset = declared && (inner === undefined || (inner === null && typed)) && !required?.includes(key);
    const bent = isUnset ? undefined : coerce(inner ?? null, declared ?? others, computed || inner == null);
    if (!isUnset && bent === inner) continue;
    copy ??= { ...value };
    if (isUnset) delete copy[key];
    else copy[key] = bent;
  }
  return copy ?? value;
}
