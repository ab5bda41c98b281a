import { runInThisContext } from "node:vm";
import { isCatalystError } from "@catalyst/definition";
import fc from "fast-check";
import { expect, test } from "vitest";
import { errorOf, evaluate, templates } from "../scope.js";

function frozen(value) {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

const values = frozen({
  n: 2,
  s: " Big Launch ",
  list: [3, 1, 2, 1],
  map: { a: { b: 1 }, k: "v" },
  no: null,
  "team-size": 5,
});

test.each([
  "n * 3 - 1 > 4 && !no ? 'yes' : 'no'",
  "[n == '2', no == undefined, n !== 2, 7 % n, n ** 3, -n, typeof s, 'a' in map, n | 4]",
  "s.trim().toLowerCase().split(' ').join('-').padStart(12, '*').at(-1) + s[1] + s.length",
  "[no?.a.b.c, no?.trim().x, map.x?.y ?? 'none', map?.['k'], no?.[n], n.trim?.()]",
  "list.filter((x, i) => x > i).map(x => list.map(y => x * y)).flat().reduce((a, b) => a + b, 0)",
  "[list.some(x => x > 2), list.find(x => x < 3), list.includes(1), list.indexOf(1, 2), list.slice(-2), list.concat([1], 2)]",
  "[[...new Set(list)], Array.from(new Set(list)), Array.from({ length: n }, (_, i) => i), [0, ...s.trim()].filter(Boolean)]",
  "Object.fromEntries(Object.entries({ ...map, n, [s]: 1 }).map(([key, value = 0]) => [key.toUpperCase(), value]))",
  "[map].flatMap(({ a: { b }, k }) => [b, k, `${k}-${b + 1}`])",
  "[Math.max(...list), Math.round(Math.PI), Number('1.5').toFixed(2), parseInt('ff', 16), ['1'].map(Number), String(list)]",
  "JSON.parse(JSON.stringify(map, null, 2)).a",
  "[/big/i.test(s), s.replace(/\\s+/g, '_'), s.replace(/(\\w)(\\w+)/g, (_, a) => a), s.replaceAll(' ', '[$&]'), s.split(/ +/, 2)]",
  "[s.match(/(?<word>\\w+)/).groups.word, s.match(/\\w+/g), s.match(/z/), [...s.matchAll(/(\\w)\\w+/g)].map(m => m[1]), new RegExp('^ ' + 'B').test(s)]",
  "[...list].sort((a, b) => b - a).concat(['b', 'a'].sort((a, b) => a.localeCompare(b)))",
])("%s gives what JavaScript gives", (source) => {
  const expected = runInThisContext(`({ n, s, list, map, no }) => (${source})`)(values);
  expect(evaluate(source, values)).toEqual(expected);
});

test("get() reads any name, a dotted path or a file, and logs() the log", () => {
  const source =
    "[get('team-size'), get('map.a.b'), get('none'), get('map.x.y'), get('xe://product'), get('xe://none'), logs().length, logs('warning').length]";
  expect(evaluate(source, values)).toEqual([5, 1, undefined, undefined, "# Product", undefined, 2, 1]);
});

test("a computed protocol path cannot leave its folder", () => {
  expect(errorOf(() => evaluate("get('xe://' + name)", { name: "../.env" })).code).toBe("PathEscape");
});

test("sort() and reverse() leave the list as it was", () => {
  expect(evaluate("[list.sort(), list.reverse(), list]", values)).toEqual([
    [1, 1, 2, 3],
    [1, 2, 1, 3],
    [3, 1, 2, 1],
  ]);
});

test("raw() marks the whole expression", () => {
  expect([templates.parseExpression("raw(n)").raw, templates.parseExpression("n").raw]).toEqual([true, false]);
  expect(evaluate("raw(n + 1)", values)).toBe(3);
});

test("an error names what was missing", () => {
  expect(errorOf(() => evaluate("map.x.y", values))).toMatchObject({
    code: "ExpressionFailed",
    message: "map.x.y failed: map.x is undefined, so it has no y.",
  });
  expect(errorOf(() => evaluate("team-size", values)).guidance).toContain("get('team-size')");
  expect(errorOf(() => evaluate("s.toLowercase()", values)).guidance).toBe('Did you mean "toLowerCase"?');
});

test.each([
  ...[
    "n = 1",
    "n++",
    "delete map.k",
    "list.push(1)",
    "this",
    "import('fs')",
    "eval('1')",
    "Function('1')",
    "new Date()",
    "Date.now()",
  ],
  ...[
    "Math.random()",
    "Object.getPrototypeOf(map)",
    "Object.prototype",
    "Object",
    "s.constructor('x')",
    "s[n]()",
    "s.trim.call(s)",
  ],
  ...[
    "x => x",
    "(f => f(f))(f => f(f))",
    "list.concat(x => x)",
    "list.map(x => { return x })",
    "({ get a() { return 1 } })",
    "[/a/]",
  ],
  ...["'a' + raw(s)", "logs('warn')", "n; n", "1n", "s`a`", "list.map(...list, x => x)"],
  `${"(".repeat(20_000)}1${")".repeat(20_000)}`,
  `1${"+1".repeat(1000)}`,
])("expression %# is refused before it runs", (source) => {
  expect(errorOf(() => templates.parseExpression(source)).code).toBe("InvalidExpression");
});

test("prototypes are out of sight", () => {
  expect(
    evaluate("[map.constructor, s['__proto__'], list.map, get('map.__proto__'), 'toString' in map]", values),
  ).toEqual([undefined, undefined, undefined, undefined, false]);
  expect(Object.getPrototypeOf(evaluate("({ __proto__: map })", values))).toBe(Object.prototype);
  expect(errorOf(() => evaluate("process", values)).code).toBe("UnknownVariable");
});

test.each([
  "s.repeat(1e9)",
  "s.padEnd(5e8)",
  "Array.from({ length: 1e9 })",
  "many.map(a => many.map(b => many.map(c => 1).length))",
  "many.reduce(a => [a, a], 0)",
  "many.reduce(a => [a], 0)",
  "many.reduce(a => a + a, s)",
  "many.reduce(a => `${a}${a}`, s)",
  "many.reduce(a => [...a, ...a], [1])",
  "many.join(s.repeat(1e5))",
  "s.repeat(1e4).replaceAll(' ', '$`')",
  "s.repeat(1e6).split('')",
  "many.map(() => s.repeat(1e6).toUpperCase())",
])("%s meets a limit", (source) => {
  expect(errorOf(() => evaluate(source, { ...values, many: Array(1000).fill(0) })).code).toBe(
    "ExpressionLimitExceeded",
  );
});

test("ordinary work on large values is within the limits", () => {
  const text = Array.from({ length: 100_000 }, (_, index) => `line ${index} of some build output`).join("\n");
  expect(evaluate("text.trim().split('\\n').filter(line => line.includes('9 of')).length", { text })).toBe(10_000);
});

test.each(["/(a+)+$/.test(text)", "text.match('(a+)+$')"])("%s is stopped in time", (source) => {
  expect(errorOf(() => evaluate(source, { text: `${"a".repeat(60)}!` })).code).toBe("TimeLimitExceeded");
});

function isData(value) {
  if (typeof value !== "object" || value === null) return !["function", "symbol", "bigint"].includes(typeof value);
  if (value === Object.prototype || value === Array.prototype || value === globalThis || value === process)
    return false;
  return (
    [Object.prototype, Array.prototype].includes(Object.getPrototypeOf(value)) && Object.values(value).every(isData)
  );
}

test("any expression gives plain data or a CatalystError, and changes nothing", () => {
  const keys = fc.constantFrom(
    "constructor",
    "__proto__",
    "prototype",
    "length",
    "a",
    "k",
    "toString",
    "groups",
    "map",
  );
  const methods = fc.constantFrom(
    ..."map filter reduce sort flatMap concat join at flat replace replaceAll split match matchAll repeat test exec slice toString includes find localeCompare".split(
      " ",
    ),
  );
  const functions = fc.constantFrom(
    "get",
    "String",
    "Object.values",
    "Object.entries",
    "Object.fromEntries",
    "Array.from",
    "JSON.parse",
    "JSON.stringify",
  );
  const { expression } = fc.letrec((tie) => {
    const inner = tie("expression");
    const argument = fc.oneof(
      inner,
      inner.map((body) => `(n, s) => (${body})`),
      fc.constantFrom("/(?<a>.)/g", "/i/", "String", "Object.entries"),
    );
    const args = fc.array(argument, { maxLength: 2 });
    const shape = (parts, format) => fc.tuple(...parts).map((list) => format(...list));
    return {
      expression: fc.oneof(
        { maxDepth: 4, depthSize: "medium" },
        fc.oneof(
          fc.constantFrom("n", "s", "s", "list", "list", "map", "no", "0", "-1", "''"),
          keys.map((key) => `'${key}'`),
        ),
        shape([inner, fc.constantFrom(".", "?."), keys], (a, dot, key) => `(${a})${dot}${key}`),
        shape([inner, inner], (a, b) => `(${a})?.[${b}]`),
        shape([inner, methods, args], (a, method, list) => `(${a})?.${method}(${list})`),
        shape([fc.constantFrom("s", "list"), methods, args], (a, method, list) => `${a}.${method}?.(${list})`),
        shape([functions, args], (name, list) => `${name}(${list})`),
        shape(
          [inner, fc.constantFrom("+", "==", "??", "&&", "<", "in"), inner],
          (a, operator, b) => `(${a}) ${operator} (${b})`,
        ),
        shape([keys, inner, inner], (key, a, b) => `({ ${key}: ${a}, ...${b} })`),
        shape([inner, inner], (a, b) => `[${a}, ${b}]`),
      ),
    };
  });
  const prototypes = () => [Object, Array, String, Function].map(({ prototype }) => Reflect.ownKeys(prototype));
  const before = prototypes();
  let results = 0;
  const property = fc.property(expression, (source) => {
    try {
      expect(isData(evaluate(source, values))).toBe(true);
      results++;
    } catch (error) {
      if (!isCatalystError(error)) throw error;
      // The values are frozen, so an attempt to change one shows here.
      expect(error.message).not.toMatch(/read only|not extensible/);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 8000 });
  expect(results).toBeGreaterThan(2000);
  expect(prototypes()).toEqual(before);
});
