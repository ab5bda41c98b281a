import { type Budget, MAX_ITEMS } from "./budget.js";
import { type Builtin, type Builtins, each, native } from "./builtin.js";

function reading(name: string): Builtin["call"] {
  const call = native(String.prototype, name);
  return (self, args, budget) => call(budget.read(self), args, budget);
}

function growing(name: string, sizeOf: (text: string, amount: number) => number): Builtin {
  const call = reading(name);
  return {
    call(self, args, budget) {
      budget.allow(sizeOf(self as string, Number(budget.convert(args[0]))));
      return call(self, args, budget);
    },
  };
}

function replacing(name: "replace" | "replaceAll"): Builtin {
  return {
    pattern: "may",
    callback: 1,
    call(self, [pattern, replacement], budget) {
      const text = budget.read(self as string);
      const search = budget.convert(pattern) as string;
      let size = text.length;
      const counted = (piece: string, extra = 0): string => {
        budget.step();
        size += piece.length + extra;
        budget.allow(size);
        return piece;
      };
      if (typeof replacement === "function") {
        const replace = (...found: unknown[]): string =>
          counted(String(budget.convert(replacement(...found.map(plain)))));
        return budget.made(text[name](search, replace));
      }
      // A dry run finds the size first: each `$&` copies the match, and each $` or $' up to the whole text.
      const piece = String(budget.convert(replacement));
      const copies = piece.split("$").length - 1;
      const copiesText = /\$[`']/.test(piece);
      text[name](search, (match) => counted(piece, copies * (copiesText ? text : match).length).slice(0, 0));
      return budget.made(text[name](search, piece));
    },
  };
}

/** Named groups come in an object without a prototype, which cannot be turned into text. */
function plain(value: unknown): unknown {
  return typeof value === "object" && value !== null ? { ...value } : value;
}

function matchOf(match: RegExpMatchArray | null, budget: Budget): unknown {
  if (!match) return null;
  return budget.made(Object.assign([...match], match.groups && { groups: plain(match.groups) }));
}

function allMatches(text: string, pattern: unknown, budget: Budget): unknown[][] {
  const matches: unknown[][] = [];
  for (const match of text.matchAll(budget.convert(pattern) as RegExp)) {
    budget.step(8);
    matches.push(matchOf(match, budget) as unknown[]);
  }
  return matches;
}

function match(self: unknown, [pattern]: unknown[], budget: Budget): unknown {
  const text = budget.read(self as string);
  if (!(pattern instanceof RegExp && pattern.global))
    return matchOf(text.match(budget.convert(pattern) as string), budget);
  const matches = allMatches(text, pattern, budget);
  return matches.length > 0 ? budget.made(matches.map(([whole]) => whole)) : null;
}

const split = reading("split");

export const TEXT_METHODS: Builtins = new Map<string, Builtin>([
  ...each("at charAt charCodeAt codePointAt slice substring substr startsWith endsWith toString", (name) => ({
    call: native(String.prototype, name),
  })),
  ...each("includes indexOf lastIndexOf concat toLowerCase toUpperCase trim trimStart trimEnd normalize", (name) => ({
    call: reading(name),
  })),
  ...each("padStart padEnd", (name) => growing(name, (_text, length) => length)),
  ["repeat", growing("repeat", (text, count) => text.length * count)],
  ["replace", replacing("replace")],
  ["replaceAll", replacing("replaceAll")],
  ["search", { pattern: "always", call: reading("search") }],
  ["match", { pattern: "always", call: match }],
  [
    "matchAll",
    {
      pattern: "always",
      call: (self, [pattern], budget) => budget.made(allMatches(budget.read(self as string), pattern, budget)),
    },
  ],
  [
    "split",
    {
      pattern: "may",
      call(self, [separator, limit = -1], budget) {
        return split(self, [separator, Math.min(Number(budget.convert(limit)) >>> 0, MAX_ITEMS + 1)], budget);
      },
    },
  ],
  [
    "localeCompare",
    {
      // The machine's own locale would make the order differ from one clone to the next.
      call(self, [other, locale = "en", options], budget) {
        budget.step(4);
        const text = budget.convert(self as string);
        return text.localeCompare(budget.convert(other as string), locale as string, options as Intl.CollatorOptions);
      },
    },
  ],
]);

export const NUMBER_METHODS: Builtins = new Map(
  each("toFixed toPrecision toString", (name) => ({ call: native(Number.prototype, name) })),
);

const toPrecision = native(Number.prototype, "toPrecision");

export const BIG_INTEGER_METHODS: Builtins = new Map<string, Builtin>([
  ["toString", { call: native(BigInt.prototype, "toString") }],
  ["toFixed", { call: (self, [places]) => `${self}${(0).toFixed(places as number).slice(1)}` }],
  ["toPrecision", { call: (self, args, budget) => toPrecision(Number(self), args, budget) }],
]);

export const BOOLEAN_METHODS: Builtins = new Map([["toString", { call: native(Boolean.prototype, "toString") }]]);

export const PATTERN_METHODS: Builtins = new Map<string, Builtin>([
  ["test", { call: native(RegExp.prototype, "test") }],
  ["exec", { call: (self, [text], budget) => matchOf((self as RegExp).exec(String(budget.convert(text))), budget) }],
]);
