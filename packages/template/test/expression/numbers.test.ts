import { exactNumber } from "@catalyst/definition/kit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { evaluate } from "../scope.js";

const id = 9007199254740993123n;

test.each([
  ["9007199254740993123", id],
  ["-9_007_199_254_740_993_123", -id],
  ["'/items/' + id + `/${id}`", `/items/${id}/${id}`],
  ["JSON.stringify(JSON.parse('[9007199254740993123]'))", `[${id}]`],
  [
    "[Number('9007199254740993123\\n'), parseInt('9007199254740993123px'), parseFloat(id), Number(id)]",
    [id, id, id, id],
  ],
  [
    "[String(id), id.toString(16), id.toFixed(1), encodeURIComponent(id)]",
    [`${id}`, id.toString(16), `${id}.0`, `${id}`],
  ],
  [
    "[typeof id, Number.isInteger(id), Number.isSafeInteger(id), isNaN(id), isFinite(id)]",
    ["number", true, false, false, true],
  ],
  ["[id === '9007199254740993123', id == '9007199254740993124', id === [id]]", [true, false, false]],
  ["[['9007199254740993123'].includes(id), [9007199254740993124, id].indexOf(id)]", [true, 1]],
  ["({ [id]: 1, 9007199254740993124: 2 })", { [`${id}`]: 1, [`${id + 1n}`]: 2 }],
  [
    "[id + 1, id - id, id / 1e6, +id, Math.floor(id), id % 2]",
    [Number(id), 0, Number(id) / 1e6, Number(id), Number(id), 0],
  ],
  [
    "[Math.max(), Math.max(1, Infinity), Math.min(id, 1), parseInt('ff', 16), Number()]",
    [-Infinity, Infinity, 1, 255, 0],
  ],
])("%s", (source, value) => {
  expect(evaluate(source, { id })).toEqual(value);
});

test("integers of any size compare by their digits, and are computed with as doubles", () => {
  const round = fc.tuple(fc.bigInt({ min: -(10n ** 16n), max: 10n ** 16n }), fc.bigInt({ min: 0n, max: 8n }));
  const near = fc.bigInt({ min: -40n, max: 40n });
  fc.assert(
    fc.property(round, fc.oneof(fc.constant(0n), near), near, ([digits, zeros], left, right) => {
      const [x, y] = [left, right].map((offset) => digits * 10n ** zeros + offset);
      const [a, b] = [x, y].map((integer) => exactNumber(String(integer)));
      const source =
        "[a === b, a == b, a < b, a >= b, a < String(b), [a].includes(b), Math.max(a, b), [a, b].sort((p, q) => p - q), a * b]";
      const sorted = x <= y ? [a, b] : [b, a];
      expect(evaluate(source, { a, b })).toEqual([
        x === y,
        x === y,
        x < y,
        x >= y,
        x < y,
        x === y,
        sorted[1],
        sorted,
        Number(x) * Number(y),
      ]);
    }),
    { seed: 18, numRuns: 500 },
  );
});
