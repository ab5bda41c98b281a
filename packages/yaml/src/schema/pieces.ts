import type { JSONSchemaObject } from "@catalyst/definition";
import { DECIMAL, FLAG_WORDS } from "../playbook/shape.js";

export function ref(name: string, description?: string): JSONSchemaObject {
  const pointer = { $ref: `#/definitions/${encodeURIComponent(name.replaceAll("~", "~0").replaceAll("/", "~1"))}` };
  // Draft 7 ignores whatever stands beside a $ref.
  return description ? { description, allOf: [pointer] } : pointer;
}

/** The loader keeps any scalar as typed where text is wanted, and takes a key with nothing after it as absent. */
export function text(description?: string): JSONSchemaObject {
  return { description, type: ["string", "number", "boolean", "null"] };
}

export function texts(description?: string): JSONSchemaObject {
  return { description, type: ["array", "string", "number", "boolean", "null"], items: text() };
}

export function list(items: JSONSchemaObject, description?: string): JSONSchemaObject {
  return { description, type: ["array", "null"], items };
}

export function number(description: string): JSONSchemaObject {
  return { description, type: ["number", "string", "null"], pattern: DECIMAL.source };
}

export function flag(description?: string): JSONSchemaObject {
  return { description, anyOf: [{ type: ["boolean", "null"] }, anyCase(FLAG_WORDS)] };
}

/** The `enum` is what an editor offers; the pattern takes the other letter cases. */
export function words(offered: readonly string[], description?: string): JSONSchemaObject {
  return { description, anyOf: [{ enum: [...offered] }, anyCase(offered), { type: "null" }] };
}

export function map(properties: Record<string, JSONSchemaObject>, required: string[] = []): JSONSchemaObject {
  return { type: "object", properties, additionalProperties: false, ...(required.length > 0 ? { required } : {}) };
}

function anyCase(list: readonly string[]): JSONSchemaObject {
  const spelled = list.join("|").replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);
  return { type: "string", pattern: `^(${spelled})$` };
}
