import { usable } from "@catalyst/definition";
import type { Budget } from "./budget.js";
import { type Builtin, type Builtins, each, native } from "./builtin.js";
import { isSame } from "./numbers.js";

type Callback = (...args: unknown[]) => unknown;

function callbackOf(value: unknown, method: string): Callback {
  if (typeof value !== "function") throw new TypeError(`${method}() needs a callback, such as item => item.name.`);
  return value as Callback;
}

function iterating(name: string): Builtin {
  const method = Reflect.get(Array.prototype, name) as Callback;
  return {
    callback: 0,
    call(self, [callback, ...rest], budget) {
      return budget.made(Reflect.apply(method, self, [callbackOf(callback, name), ...rest]));
    },
  };
}

function searching(name: "includes" | "indexOf" | "lastIndexOf"): Builtin {
  return {
    call(self, [wanted, ...rest], budget) {
      budget.convert(rest[0]);
      const list = budget.read(self as unknown[]);
      const mayBeBig = typeof wanted !== "object" && /^-?\d{16}/.test(String(wanted));
      const searched = mayBeBig ? list.map((item) => (isSame(item, wanted) ? wanted : item)) : list;
      return Reflect.apply(Array.prototype[name], searched, [wanted, ...rest]);
    },
  };
}

function flatMap(self: unknown, [callback]: unknown[], budget: Budget): unknown {
  const lists = budget.made((self as unknown[]).map(callbackOf(callback, "flatMap")));
  return budget.made(lists.flat());
}

function sort(self: unknown, [compare]: unknown[], budget: Budget): unknown {
  const list = self as unknown[];
  if (compare === undefined) {
    budget.spend(budget.sizeOf(list) * Math.log2(list.length + 1) * 0.25);
    return budget.made(list.toSorted());
  }
  const order = callbackOf(compare, "sort");
  return budget.made(list.toSorted((a, b) => Number(budget.convert(order(a, b)))));
}

function join(self: unknown, [separator = ","]: unknown[], budget: Budget): unknown {
  const list = budget.convert(self as unknown[]);
  const between = String(budget.convert(separator));
  budget.allow(between.length * (list.length - 1));
  return budget.made(list.map(usable).join(between));
}

function concat(self: unknown, args: unknown[], budget: Budget): unknown {
  budget.allow(budget.sizeOf(self) + budget.sizeOf(args));
  return budget.made((self as unknown[]).concat(...args));
}

const flat = native(Array.prototype, "flat");

/** `sort` and `reverse` give a copy here, since an expression changes nothing. */
export const LIST_METHODS: Builtins = new Map<string, Builtin>([
  ...each("at slice", (name) => ({ call: native(Array.prototype, name) })),
  ...each("map filter find findIndex findLast findLastIndex some every reduce reduceRight", iterating),
  ...each("reverse toReversed", () => ({ call: native(Array.prototype, "toReversed") })),
  ...each("sort toSorted", () => ({ callback: 0, orders: true, call: sort })),
  ["includes", searching("includes")],
  ["indexOf", searching("indexOf")],
  ["lastIndexOf", searching("lastIndexOf")],
  ["flatMap", { callback: 0, call: flatMap }],
  ["flat", { call: (self, args, budget) => flat(budget.convert(self), args, budget) }],
  ["concat", { call: concat }],
  ["join", { call: join }],
  ["toString", { call: (self, _args, budget) => join(self, [], budget) }],
]);
