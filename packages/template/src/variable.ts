import {
  CatalystError,
  type PathLink,
  type Placeholder,
  type TemplateScope,
  usable,
  type VariableUse,
} from "@catalyst/definition";
import { didYouMean, isRecord } from "@catalyst/definition/kit";

/** `{{a.b-c.0}}`, where `name` is what stands between the braces. */
export function variablePlaceholder(source: string, offset: number, name: string): Placeholder {
  const keys = keysOf(name);
  return {
    kind: "variable",
    source,
    offset,
    raw: false,
    uses: [useOf(keys, offset + source.indexOf(name))],
    reads: () => [{ path: linksOf(name, offset + source.indexOf(name)), dotted: true, whole: true, given: true }],
    evaluate(scope) {
      const variable = readVariable(scope, keys[0] as string);
      return follow(variable, keys, (value, index) => {
        const parent = index > 1 ? follow(variable, keys.slice(0, index - 1), () => undefined) : undefined;
        throw unknownProperty(value, keys, index, parent);
      });
    },
  };
}

export function keysOf(name: string): string[] {
  return name.replace(/\[(\d+)\]/g, ".$1").split(".");
}

/** The keys of a dotted name at `offset`, each with its place. */
export function linksOf(name: string, offset: number): PathLink[] {
  return Array.from(name.matchAll(/[^.[\]]+/g), ({ 0: key, index }) => ({
    key,
    offset: offset + index,
    length: key.length,
  }));
}

/** The variable, or the input, that a dotted name at `offset` reads. */
export function useOf([name = "", input]: string[], offset: number): VariableUse {
  if (name !== "inputs" || input === undefined) return { name, offset, length: name.length };
  return { name: input, offset: offset + "inputs.".length, length: input.length, input: true };
}

export function readVariable(scope: TemplateScope, name: string): unknown {
  if (scope.has(name)) return usable(scope.get(name));
  const names = scope.names();
  const hyphenated = names.find((known) => known.startsWith(`${name}-`));
  const fallback = hyphenated
    ? `Did you mean "${hyphenated}"? In an expression, write get('${hyphenated}').`
    : "Set it in an earlier step or declare it as an input. Write \\{{ for literal braces.";
  throw new CatalystError(
    `No input or earlier step is named "${name}".`,
    "UnknownVariable",
    didYouMean(name, names, fallback),
  );
}

/** Reads a dotted name as `get()` does: undefined where any of it is missing. */
export function readOptional(scope: TemplateScope, name: string): unknown {
  if (scope.has(name)) return usable(scope.get(name));
  const keys = keysOf(name);
  const variable = keys[0] as string;
  return scope.has(variable) ? follow(usable(scope.get(variable)), keys, () => undefined) : undefined;
}

/** Only a value's own data counts, so nothing leads to a prototype. */
export function hasProperty(value: unknown, key: string): boolean {
  return (
    (typeof value === "string" || (typeof value === "object" && value !== null)) && Object.hasOwn(value as object, key)
  );
}

export function propertyOf(value: unknown, key: string): unknown {
  return hasProperty(value, key) ? usable((value as Record<string, unknown>)[key]) : undefined;
}

/** As a message names it. */
export function kindOf(value: unknown): string {
  if (value === undefined || value === null) return String(value);
  if (typeof value === "string") return "text";
  if (typeof value === "bigint") return "a number";
  if (Array.isArray(value)) return "a list";
  return typeof value === "object" ? "a map" : `a ${typeof value}`;
}

function follow(variable: unknown, keys: string[], missing: (value: unknown, index: number) => undefined): unknown {
  let value = variable;
  for (let index = 1; index < keys.length; index++) {
    const key = keys[index] as string;
    if (hasProperty(value, key)) value = propertyOf(value, key);
    else if (index > 1 || key !== "value" || keys[0] === "inputs") return missing(value, index);
  }
  return value;
}

/** `value` lacks the key at `index`. `parent` is what holds `value`. */
function unknownProperty(value: unknown, path: string[], index: number, parent: unknown): CatalystError {
  const owner = path.slice(0, index).join(".");
  const key = path[index] as string;
  let guidance = `Where it may be missing, write \${{ get('${owner}.${key}') }}.`;
  let message = `"${owner}" is ${kindOf(value)}, and has no "${key}".`;
  if (isRecord(value)) {
    const keys = Object.keys(value);
    const known = keys.length > 0 ? `It has ${keys.slice(0, 12).join(", ")}${keys.length > 12 ? ", …" : ""}. ` : "";
    message = `"${owner}" has no "${key}".`;
    guidance = didYouMean(key, keys, known + guidance);
  } else if (Array.isArray(value)) {
    message = `"${owner}" is a list of ${value.length}, and has no "${key}".`;
    guidance = didYouMean(key, ["length"], guidance);
  } else if (typeof value === "string") {
    // Text never has the key, so get() would only hide the mistake.
    const data = Object.entries(isRecord(parent) ? parent : {}).find(([name, other]) => {
      return name.startsWith(path[index - 1] as string) && typeof other === "object" && other !== null;
    });
    guidance = data
      ? `Did you mean "${path.with(index - 1, data[0]).join(".")}"?`
      : `If it holds JSON, write \${{ JSON.parse(get('${owner}')).${key} }}.`;
  }
  return new CatalystError(message, "UnknownProperty", guidance);
}
