import fc from "fast-check";
import { expect, test } from "vitest";
import { dataOrText, jsonIn } from "../../src/conversation/json.js";

test("any JSON is read back, bare, fenced or amid prose", () => {
  const wrap = fc.constantFrom("$", "\n$\n", "```json\n$\n```", "Here [1]:\r\n```JSON\r\n$\r\n```\r\nDone {ok}.");
  const property = fc.property(fc.json(), wrap, (json, frame) => {
    expect(
      jsonIn(
        frame.replace("$", () => json),
        { amidProse: true },
      ),
    ).toEqual({ value: JSON.parse(json) });
  });
  fc.assert(property, { seed: 6, numRuns: 200 });
});

test("without a schema, a version and a document that holds JSON stay text", () => {
  const document = 'Set it so:\n```json\n{"a": 1}\n```';
  expect(["1.30", "42", document].map((answer) => dataOrText(answer, "the answer"))).toEqual(["1.30", 42, document]);
  expect(dataOrText(document, "A JSON object")).toEqual({ a: 1 });
});
