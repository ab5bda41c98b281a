import { usable } from "@catalyst/definition";
import { isRecord, parseJson, stringifyJson } from "@catalyst/definition/kit";
import { hasProperty } from "../variable.js";
import type { Budget } from "./budget.js";
import { type Builtin, type Builtins, each, itemsOf, native } from "./builtin.js";
import { asDouble, order, toNumber, withLeadingDigits } from "./numbers.js";

function members(ownerName: string, names: string, define: (name: string) => Builtin): [string, Builtin][] {
  return each(names, define).map(([name, member]) => [`${ownerName}.${name}`, member]);
}

function onDoubles(owner: object, name: string): Builtin {
  const call = native(owner, name);
  return { call: (self, args, budget) => call(self, args.map(asDouble), budget) };
}

/** `Math.min` and `Math.max` only compare, so they give one of their arguments as it is. */
function extreme(name: string): Builtin {
  const { call } = onDoubles(Math, name);
  const sign = name === "max" ? 1 : -1;
  return {
    call(self, args, budget) {
      const rounded = call(self, args, budget) as number;
      if (!(Math.abs(rounded) > Number.MAX_SAFE_INTEGER) || args.length === 0) return rounded;
      return args.map(toNumber).reduce((best, next) => (order(next, best) * sign > 0 ? next : best));
    },
  };
}

function parsing(name: string): Builtin {
  const call = native(Number, name);
  return { call: (self, args, budget) => withLeadingDigits(call(self, args, budget) as number, args[0]) };
}

function listing(list: (value: object) => unknown[]): Builtin {
  return {
    call(_self, [value], budget) {
      if (typeof value === "string") budget.allowItems(value.length);
      const items = list(value as object);
      budget.step(items.length);
      return budget.made(items);
    },
  };
}

function stringify(_self: unknown, [value, keys, indent]: unknown[], budget: Budget): unknown {
  if (keys !== undefined && keys !== null) throw new TypeError("JSON.stringify() takes no replacer here: pass null.");
  const replacer = (_key: string, inner: unknown): unknown => {
    budget.step();
    return usable(inner);
  };
  return budget.made(stringifyJson(budget.convert(value), replacer, indent as number));
}

function parse(_self: unknown, [text]: unknown[], budget: Budget): unknown {
  const json = String(budget.convert(text));
  budget.spend(json.length * 4);
  return budget.made(parseJson(json));
}

function from(_self: unknown, [source, callback]: unknown[], budget: Budget): unknown {
  const length = isRecord(source) ? Math.max(0, Number(budget.convert(source.length)) || 0) : 0;
  budget.allowItems(length);
  budget.step(length);
  const items = isRecord(source) ? Array.from({ length }) : itemsOf(source, budget);
  return budget.made(Array.from(items, callback as (item: unknown) => unknown));
}

/** As in Python: `range(3)` is 0, 1 and 2, and `range(1, 7, 2)` is 1, 3 and 5. */
function range(_self: unknown, given: unknown[], budget: Budget): unknown {
  const numbers = given.map((one) => (typeof one === "string" && one.trim() !== "" ? Number(one) : one));
  const [start, end, step = 1] = (numbers.length === 1 ? [0, ...numbers] : numbers) as [number, number, number?];
  if (given.length > 3 || ![start, end, step].every(Number.isSafeInteger) || step === 0) {
    throw new TypeError("range() takes whole numbers: an end, or a start, an end and a step that is not 0.");
  }
  const length = Math.max(0, Math.ceil((end - start) / step));
  budget.allowItems(length);
  budget.step(length);
  return budget.made(Array.from({ length }, (_, at) => start + at * step));
}

const MATH = "abs ceil floor round trunc sign pow sqrt cbrt exp log log2 log10 hypot sin cos tan asin acos atan atan2";
const GLOBALS = "String encodeURIComponent decodeURIComponent encodeURI decodeURI";

/** Keyed as an author writes them, such as `Math.max`. */
export const FUNCTIONS: Builtins = new Map<string, Builtin>([
  ...each(GLOBALS, (name) => ({ call: native(globalThis, name) })),
  ...each("isNaN isFinite", (name) => onDoubles(globalThis, name)),
  ...each("parseInt parseFloat", parsing),
  ...members("Math", MATH, (name) => onDoubles(Math, name)),
  ...members("Math", "min max", extreme),
  ...members("Number", "isInteger isSafeInteger isFinite isNaN", (name) => onDoubles(Number, name)),
  ...members("Number", "parseInt parseFloat", parsing),
  ...members("String", "fromCharCode fromCodePoint", (name) => onDoubles(String, name)),
  ["Object.fromEntries", { call: native(Object, "fromEntries") }],
  ["Number", { call: (_self, args, budget) => (args.length === 0 ? 0 : toNumber(budget.convert(args[0]))) }],
  ["Boolean", { call: (_self, [value]) => Boolean(value) }],
  ["range", { call: range }],
  ["Array.isArray", { call: (_self, [value]) => Array.isArray(value) }],
  ["Array.from", { callback: 1, call: from }],
  ["Object.keys", listing(Object.keys)],
  ["Object.values", listing(Object.values)],
  ["Object.entries", listing(Object.entries)],
  ["Object.hasOwn", { call: (_self, [value, key], budget) => hasProperty(value, String(budget.convert(key))) }],
  ["JSON.stringify", { call: stringify }],
  ["JSON.parse", { call: parse }],
]);

export const CONSTANTS: ReadonlyMap<string, unknown> = new Map<string, unknown>([
  ["undefined", undefined],
  ["NaN", Number.NaN],
  ["Infinity", Number.POSITIVE_INFINITY],
  ["Math.PI", Math.PI],
  ["Math.E", Math.E],
  ["Number.EPSILON", Number.EPSILON],
  ["Number.MAX_SAFE_INTEGER", Number.MAX_SAFE_INTEGER],
  ["Number.MIN_SAFE_INTEGER", Number.MIN_SAFE_INTEGER],
]);

/** Names that are never variables. `Date` is here to be refused by name: it reads the clock. */
export const NAMESPACES: ReadonlySet<string> = new Set(["Math", "Number", "String", "Object", "Array", "JSON", "Date"]);
