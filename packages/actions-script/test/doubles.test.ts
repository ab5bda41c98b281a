import fc from "fast-check";
import { expect, test } from "vitest";
import { inDoubles } from "../src/doubles.js";
import { arithmetic } from "../src/runner/arithmetic.js";
import { ARITHMETIC } from "../src/runner/protocol.js";
import { run } from "./step.js";

const id = 9007199254740993123n;
const VALUES = { reply: { id, next: id + 1n, ns: 1767323045006123456n, total: 4n * id } };

test.each([
  ["return new Date(get('reply').ns / 1e6).toISOString()", "2026-01-02T03:04:05.006Z"],
  ["return({{reply.id}}) / {{reply.total}}", 0.25],
  [
    "const { id, n = 1 + 1 } = get('reply'); let sum = n, path = '/'; sum += id; path += id; return [sum, path]",
    [Number(id), `/${id}`],
  ],
  [
    "const { id, next } = get('reply'); return [`${id}`, id < next, Math.max(...[id, next]), Math.min(next, id), Math.floor(+id)]",
    [`${id}`, true, id + 1n, id, Number(id)],
  ],
  ["return [BigInt(get('reply.id')) + 2n, get('reply.id') % 10n]", [id + 2n, 3]],
  ["return JSON.stringify({ id: get('reply.id') })", `{"id":${id}}`],
])("with big integers: %s", async (code, value) => {
  const result = await run(code, VALUES);
  expect([result.error, result.value]).toEqual([undefined, value]);
});

test("an error keeps its line, and a script without big integers is left as it is", async () => {
  const { error } = await run("const a = get('reply.id') // half\n  / 2;\nthrow new Error('here')", VALUES);
  expect(error.message).toContain("on its line 3");
  expect((await run("return String((a) => a * get('n'))", { n: 2 })).value).toBe("(a) => a * get('n')");
});

test("any arithmetic gives what it gives with the nearest doubles", () => {
  const operator = fc.constantFrom(..."+ - * / % ** & | ^ << >> >>>".split(" "));
  const { sum } = fc.letrec<{ sum: string }>((within) => ({
    sum: fc.oneof(
      { depthSize: "small" },
      fc.constantFrom("a", "o.b", "2", "0.5", "true", "null"),
      fc.tuple(within("sum"), operator, within("sum")).map((parts) => parts.join(" /* + */\n")),
      fc
        .tuple(fc.constantFrom("(+(", "(~(", "(-(", "(Math.abs(", "(Math.max(1, "), within("sum"))
        .map((parts) => `${parts.join("")}))`),
      fc.tuple(operator, within("sum")).map(([sign, right]) => `(o.b ${sign}= ${right})`),
    ),
  }));
  fc.assert(
    fc.property(sum, (expression) => {
      const code = `return Number(${expression})`;
      const actual = new Function(ARITHMETIC, "a", "o", inDoubles(code))(arithmetic, id, { b: -id });
      expect(actual).toBe(new Function("a", "o", code)(Number(id), { b: Number(-id) }));
    }),
    { seed: 18, numRuns: 500 },
  );
});
