import type { Shape } from "@catalyst/definition";
import ts from "typescript";
import type { FoundClass } from "./find-classes.js";

const SCALARS: [ts.TypeFlags, string][] = [
  [ts.TypeFlags.StringLike, "string"],
  [ts.TypeFlags.NumberLike | ts.TypeFlags.BigIntLike, "number"],
  [ts.TypeFlags.BooleanLike, "boolean"],
  [ts.TypeFlags.Null | ts.TypeFlags.Undefined, "null"],
];

/**
 * The shape of the `value` that an effect's `execute` declares, if it declares one. This asks the compiler, and not the
 * source text as a config's schema does, since the type often comes from a generic base class.
 */
export function resultSchemaOf(program: ts.Program, { node }: FoundClass): Shape | undefined {
  const checker = program.getTypeChecker();
  const typeOfMember = (owner: ts.Type | undefined, name: string): ts.Type | undefined => {
    const member = owner?.getProperty(name);
    return member && checker.getTypeOfSymbol(member);
  };
  const [signature] = typeOfMember(checker.getTypeAtLocation(node), "execute")?.getCallSignatures() ?? [];
  const value = typeOfMember(signature && checker.getAwaitedType(signature.getReturnType()), "value");
  const shape = value && shapeOfType(checker, value, []);
  return shape && Object.keys(shape).length > 0 && shape.type !== "null" ? shape : undefined;
}

/** `around` holds the types that this one lies within. From where a type holds itself, anything is possible. */
function shapeOfType(checker: ts.TypeChecker, type: ts.Type, around: ts.Type[]): Shape {
  if (around.includes(type)) return {};
  const shapeOf = (inner: ts.Type): Shape => shapeOfType(checker, inner, [...around, type]);
  const scalar = SCALARS.find(([flags]) => type.flags & flags);
  if (scalar) return { type: scalar[1] };
  if (type.isUnion()) {
    // Neither nothing nor an unusable value can be read, so they add no way to read it.
    const shapes = type.types.filter((one) => !one.getProperty("$unusable")).map(shapeOf);
    const readable = shapes.filter((one) => one.type !== "null");
    const anyOf = [...new Map(readable.map((one) => [JSON.stringify(one), one])).values()];
    return anyOf.length > 1 ? { anyOf } : (anyOf[0] ?? { type: "null" });
  }
  const item = checker.isArrayLikeType(type) ? type.getNumberIndexType() : undefined;
  if (item) return { type: "array", items: shapeOf(item) };
  const members = type.getProperties();
  const rest = type.getStringIndexType();
  // A class's instance is stored as whatever its `toJSON` gives.
  if (!(type.flags & ts.TypeFlags.StructuredType) || type.getProperty("toJSON") || !(rest || members.length)) return {};
  const properties = members.map((member) => [member.name, shapeOf(checker.getTypeOfSymbol(member))]);
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    additionalProperties: rest ? shapeOf(rest) : false,
  };
}
