import fc from "fast-check";
import { expect, test } from "vitest";
import { exactNumber, parseJson, stringifyJson } from "../src/kit.js";

const SEEDED = { seed: 18, numRuns: 500 };
const integer = fc.oneof(
  fc.bigInt({ min: -(10n ** 30n), max: 10n ** 30n }),
  fc.bigInt({ min: 2n ** 53n - 9n, max: 2n ** 53n + 9n }),
  fc.bigInt({ min: 1n, max: 99n }).map((digits) => digits * 10n ** 19n),
);
const lookalike = fc.oneof(
  fc.string(),
  integer.map((digits) => `\\": ${digits},"`),
  fc.constantFrom("__proto__", "integer0:9007199254740993", '"integer1:9007199254740993', "\\"),
);
const { json } = fc.letrec<{ json: string }>((within) => ({
  json: fc.oneof(
    { depthSize: "small" },
    integer.map(String),
    fc.oneof(lookalike, fc.double({ noNaN: true }), fc.boolean()).map((value) => JSON.stringify(value)),
    fc.array(within("json"), { maxLength: 4 }).map((items) => `[${items}]`),
    fc
      .uniqueArray(
        fc.tuple(
          lookalike.filter((key) => !/^\d+$/.test(key)),
          within("json"),
        ),
        { selector: ([key]) => key, maxLength: 4 },
      )
      .map((entries) => `{${entries.map(([key, inner]) => `${JSON.stringify(key)}:${inner}`)}}`),
  ),
}));

test("any JSON that is read and written again is the same text", () => {
  fc.assert(
    fc.property(json, (text) => void expect(stringifyJson(parseJson(text))).toBe(text)),
    SEEDED,
  );
});

test("whatever JSON.stringify wrote is read as JSON.parse reads it", () => {
  const data = fc.oneof(fc.jsonValue(), fc.array(integer.map(Number)));
  fc.assert(
    fc.property(
      data,
      (value) => void expect(parseJson(JSON.stringify(value))).toEqual(JSON.parse(JSON.stringify(value))),
    ),
    SEEDED,
  );
});

test("a mistake has JSON.parse's own message, and a repeated key its last value", () => {
  expect(() => parseJson("[9007199254740993123,]")).toThrow(/not valid JSON/);
  expect(parseJson('{"a": 9007199254740993123, "a": "7", "b": 1.9007199254740993123e2}')).toEqual({
    a: "7",
    b: 190.07199254740993,
  });
});

test("indents and replacers work as in JSON.stringify, and what is not data is still refused", () => {
  const doubled = (key, value) => (key === "a" ? [value] : value);
  expect(stringifyJson({ a: 2n ** 64n, b: undefined }, doubled, 1)).toBe('{\n "a": [\n  18446744073709551616\n ]\n}');
  expect(stringifyJson({ a: [2n ** 64n], b: 1, c: 2 }, ["c", "a"])).toBe('{"c":2,"a":[18446744073709551616]}');
  const loop: unknown[] = [2n ** 64n];
  loop.push(loop);
  expect(() => stringifyJson(loop)).toThrow(/circular/);
});

test.each([
  ["9007199254740991", 9007199254740991],
  ["9007199254740993", 9007199254740993n],
  ["1000000000000000000", 1e18],
  [" +0009007199254740993\n", 9007199254740993n],
  ["0xffffffffffffffff", 18446744073709551615n],
  ["1e30", 1e30],
  ["x", Number.NaN],
])("the text %j is the number %s", (text, number) => {
  expect(exactNumber(text)).toBe(number);
});
