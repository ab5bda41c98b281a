import type { PathLink, Shape, ValueRead } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { NUMBER } from "../../values/shape.js";

/** How far a path leads into a shape. */
export interface Arrival {
  /** The shape of each link that it has, from the variable on. */
  shapes: Shape[];
  /** The first link that it lacks. */
  missing?: PathLink;
}

/** Follows a path into the shape of its variable. */
export function follow(variable: Shape, { path, dotted }: Pick<ValueRead, "path" | "dotted">): Arrival {
  const shapes = [variable];
  for (const [index, link] of path.slice(1).entries()) {
    const shape = shapes[index] as Shape;
    const inner = within(shape, link.key) ?? (dotted && index === 0 && link.key === "value" ? shape : undefined);
    if (!inner) return { shapes, missing: link };
    shapes.push(inner);
  }
  return { shapes };
}

/** The shape under a key, or undefined if no value of this shape has that key. A key of null is any. */
export function within(shape: Shape, key: string | null): Shape | undefined {
  const anyOf = alternativesOf(shape).flatMap((one): Shape[] =>
    [withinOne(one, key)].filter((inner) => inner !== undefined),
  );
  return anyOf.length > 0 ? either(anyOf) : undefined;
}

export function either(anyOf: Shape[]): Shape {
  return anyOf.length > 1 ? { anyOf } : (anyOf[0] ?? {});
}

/** The plain shapes that a value may have, each of one type or of none. Nothing can be read of null, so it is left out. */
export function alternativesOf(shape: Shape): Shape[] {
  // An AI step's schema is the author's, and may be anything.
  if (!isRecord(shape as unknown) || shape.$ref) return [{}];
  const branches = shape.anyOf ?? shape.oneOf;
  if (Array.isArray(branches) && !shape.properties) return readable(branches.flatMap(branchOf));
  return readable([shape.type ?? (shape.properties && "object")].flat().map((type) => ({ ...shape, type })));
}

function branchOf(branch: Shape): Shape[] {
  return branch?.type === "null" ? [] : alternativesOf(branch);
}

function readable(shapes: Shape[]): Shape[] {
  const kept = shapes.filter(({ type }) => type !== "null");
  return kept.length > 0 ? kept : [{}];
}

function withinOne(shape: Shape, key: string | null): Shape | undefined {
  const { type, properties = {}, additionalProperties: rest = true, items = {} } = shape;
  if (type === "object") {
    if (key !== null && Object.hasOwn(properties, key)) return properties[key];
    if (key === null || shape.patternProperties) return {};
    return rest === true ? {} : rest || undefined;
  }
  if (type === "array" || type === "string") {
    if (key === "length") return NUMBER;
    if (key !== null && !/^\d+$/.test(key)) return undefined;
    return type === "array" && !shape.prefixItems ? items : {};
  }
  return type === undefined || key === null ? {} : undefined;
}
