import fc from "fast-check";
import { dump } from "js-yaml";
import { expect, test } from "vitest";
import { parseData } from "../../src/internal.js";
import { load, marked, withSteps } from "../actions.js";

test.each([
  ["plain", "echo {{here}}", 3, 14],
  ["plain over two lines", "echo\n    and {{here}}", 4, 9],
  ["single-quoted", "'it''s ''{{here}}'", 3, 18],
  ["double-quoted", '"a\\n\\t\\"\\u00e9\\U0001F600\\x20\\\n    \\ {{here}}"', 4, 7],
  ["literal", "| # {{here}}\n    a\n\n      b {{here}}", 6, 9],
  ["folded", ">-\n    a\n    b\n\n    c {{here}}", 7, 7],
])("a stretch inside %s text is found exactly", (_style, scalar, line, column) => {
  const { playbook, locate } = load(withSteps(`- bash: ${scalar}`).replaceAll("\n", "\r\n"));
  const offset = playbook.steps[0].config.code.indexOf("{{here}}");
  const span = locate(["steps", 0, "config", "code"], { offset, length: 8 });
  expect([span.line, span.column, marked(span)]).toEqual([line, column, "{{here}}"]);
});

test("a marker is found in any text, however it is quoted or folded", () => {
  const words = fc.string({ unit: fc.constantFrom(..."ab  \n\t'\"\\:#é😀\x07"), maxLength: 60 });
  const style = fc.record({
    lineWidth: fc.constantFrom(10, -1),
    forceQuotes: fc.boolean(),
    quoteStyle: fc.constantFrom("single", "double"),
  });
  fc.assert(
    fc.property(words, words, style, (before, after, options) => {
      const { value, locate } = parseData(dump({ a: { b: `${before}MARK${after}` } }, options));
      expect(value.a.b).toBe(`${before}MARK${after}`);
      expect(marked(locate(["a", "b"], { offset: before.length, length: 4 }))).toBe("MARK");
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("an address leads to what the author wrote, in any form", () => {
  const { locate } = load(`name: p
inputs:
  - string: v
    validation: [{regex: "("}]
outputs: ["{{v}}.md"]
steps:
  - id: one
    type: sub-playbook
    playbook: child
    checkpoint: true
  - try:
      - bash: |
          make
        typo: 1
`);
  const at = (address, pinpoint?) => marked(locate(address.split("."), pinpoint));
  expect(at("inputs.0.name")).toBe("v");
  expect(at("inputs.0.validation.0.pattern")).toBe('"("');
  expect(at("gates.0.config.path", { offset: 2, length: 1 })).toBe("v");
  expect(at("steps.0.name")).toBe("one");
  expect(at("steps.0.action")).toBe("sub-playbook");
  expect(at("steps.0.config.name")).toBe("child");
  expect(at("steps.0.gates.0.config.message", { offset: 3 })).toBe("checkpoint");
  expect(at("steps.1.config.steps.0.config.code")).toBe("make");
  expect(at("steps.1.config.steps.0.config.typo", { key: true })).toBe("typo");
  expect(at("steps.1.config.steps.0.config.absent.deeper", { offset: 1 })).toBe("bash");
});

test("white space and the end of a text have places too", () => {
  const { locate } = parseData("a: |\n  x  y\n    z\n");
  const place = (offset) => Object.values(locate(["a"], { offset })).slice(0, 2);
  expect([2, 4, 6, 8].map(place)).toEqual([
    [2, 5],
    [2, 7],
    [3, 4],
    [3, 6],
  ]);
});
