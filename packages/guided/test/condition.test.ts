import fc from "fast-check";
import { expect, test } from "vitest";
import { evaluate } from "../src/condition.js";

const variables = { scope: "all", kinds: ["db"], none: [], count: 2, off: "False" };

test.each([
  ["db in kinds", true],
  ["screen in kinds or scope != 'all'", false],
  ['scope not in ["api", "all"]', false],
  ["count == 2 and not none and not off", true],
  ["scope in ('all',)", true],
  ["mystery or True", true],
  ["mystery and False", false],
  ["not mystery", undefined],
  ["scope == mystery", undefined],
  ["db in mystery", undefined],
  ["constructor", undefined],
  ["count + 1 == 3", undefined],
  ["__import__('os').system('true')", undefined],
])("%s is %s", (text, truth) => {
  expect(evaluate(text, variables)).toBe(truth);
});

test("a condition that is known stays so, whatever its unknown flags turn out to be", () => {
  const { formula } = fc.letrec<{ formula: string }>((tie) => ({
    formula: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom("a", "b", "True", "False"),
      tie("formula").map((inner) => `not ${inner}`),
      fc.tuple(tie("formula"), fc.constantFrom("and", "or"), tie("formula")).map((parts) => `(${parts.join(" ")})`),
    ),
  }));
  const property = fc.property(formula, fc.record({ a: fc.boolean(), b: fc.boolean() }), (text, flags) => {
    const settled = evaluate(text, flags);
    expect(settled).toBeTypeOf("boolean");
    expect([settled, undefined]).toContain(evaluate(text, {}));
  });
  fc.assert(property, { seed: 8 });
});
