import type { ActionMetadata, Address, PropertyKind } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";

/** An action's `properties` as a tree, to be walked beside its config. */
export interface Kinds {
  kind?: PropertyKind;
  within?: Map<string, Kinds>;
}

const trees = new WeakMap<ActionMetadata, Kinds>();

export function kindsOf(action: ActionMetadata | undefined): Kinds | undefined {
  if (!action?.properties) return undefined;
  let tree = trees.get(action);
  if (tree) return tree;
  tree = {};
  for (const [path, kind] of Object.entries(action.properties)) {
    let node = tree;
    for (const key of path.split(".")) {
      const next = node.within?.get(key) ?? {};
      node.within = (node.within ?? new Map()).set(key, next);
      node = next;
    }
    node.kind = kind;
  }
  trees.set(action, tree);
  return tree;
}

/** The items of a list of paths or URLs are of the list's kind. */
export function kindsWithin(kinds: Kinds | undefined, key: string | number): Kinds | undefined {
  if (kinds?.kind && typeof key === "number") return kinds;
  return kinds?.within?.get(String(key)) ?? kinds?.within?.get("*");
}

/** Calls `visit` for each value that has a kind, and for each text that has none. */
export function visitConfig(
  value: unknown,
  kinds: Kinds | undefined,
  visit: (value: unknown, kind: PropertyKind | undefined, at: Address) => void,
  at: Address = [],
): void {
  const kind = kinds?.kind;
  const container = Array.isArray(value) || isRecord(value);
  if (!container || (kind && kind !== "path" && kind !== "url")) {
    if (kind || typeof value === "string") visit(value, kind, at);
    return;
  }
  for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    visitConfig(inner, kindsWithin(kinds, key), visit, [...at, key]);
  }
}

/** A copy of `data` with `value` at one place. */
export function withValueAt(data: unknown, [key, ...rest]: Address, value: unknown): unknown {
  if (key === undefined) return value;
  if (Array.isArray(data)) return data.with(Number(key), withValueAt(data[Number(key)], rest, value));
  const map = isRecord(data) ? data : {};
  return { ...map, [key]: withValueAt(map[key], rest, value) };
}

export function valueAt(data: unknown, at: Address): unknown {
  let value = data;
  for (const key of at) value = typeof value === "object" && value !== null ? Reflect.get(value, key) : undefined;
  return value;
}
