import type { Budget } from "./budget.js";

/** A function or a method that expressions may call. */
export interface Builtin {
  /** Which argument may be a callback. No other may, so a function never becomes a value. */
  callback?: number;
  /** Its callback compares two items. */
  orders?: boolean;
  /** Its first argument may be a regular expression (`may`), or is made into one (`always`). */
  pattern?: "may" | "always";
  call(self: unknown, args: unknown[], budget: Budget): unknown;
}

export type Builtins = ReadonlyMap<string, Builtin>;

type Native = (...args: unknown[]) => unknown;

/** Calls JavaScript's own `owner[name]`, which may convert its arguments to text or numbers. */
export function native(owner: object, name: string): Builtin["call"] {
  const method = Reflect.get(owner, name) as Native;
  return (self, args, budget) => {
    for (const argument of args) budget.convert(argument);
    return budget.made(Reflect.apply(method, self, args));
  };
}

/** One entry for each of the space-separated `names`. */
export function each(names: string, define: (name: string) => Builtin): [string, Builtin][] {
  return names.split(" ").map((name) => [name, define(name)]);
}

/** The items of a list, or the characters of text. */
export function itemsOf(value: unknown, budget: Budget): unknown[] {
  if (Array.isArray(value)) return value;
  if (typeof value !== "string") throw new TypeError("Only a list or text can be taken apart into items.");
  budget.allowItems(value.length);
  return budget.made([...value]);
}
