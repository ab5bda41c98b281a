import fc from "fast-check";
import { expect, test } from "vitest";
import { dataOrText, jsonIn, withoutThinking } from "../../src/conversation/json.js";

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

test.each([
  '<think>Perhaps {"safe": true}?</think>\n{"safe": false}',
  '<think>\n```json\n{"safe": true}\n```\n</think>\n\n{"safe": false}',
  'A draft:\n{"safe": true}\n</think>\n{"safe": false}',
  'At first I thought {"safe": true}. It is {"safe": false}.',
  '```json\n{"safe": true}\n```\nOn second thought:\r\n{"safe": false}',
  'Here is the verdict: {"safe": false}',
  '{"safe": false}\n\nAs [1] shows, {} would not do.',
  '{"safe": true}{"safe": false}',
])("the answer in %j is the last one", (reply) => {
  expect(dataOrText(withoutThinking(reply), "JSON")).toEqual({ safe: false });
});

test("a part of broken JSON is not taken for the answer, and tags within an answer stay", () => {
  expect(jsonIn('It is {"all": [{"safe": true}, ', { amidProse: true })).toBeUndefined();
  const manual = "Such a model writes:\n<think>\nHm.\n</think>\nHello";
  expect(withoutThinking(manual)).toBe(manual);
});
