import type { Shape } from "@catalyst/definition";

export const TEXT: Shape = { type: "string" };
export const NUMBER: Shape = { type: "number" };

/** A map with these keys and no others. */
export function mapOf(properties: Record<string, Shape>): Shape {
  return { type: "object", properties, additionalProperties: false };
}
