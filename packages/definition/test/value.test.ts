import { expect, test } from "vitest";
import { partsOf, textOf, unusableValue, usable } from "../src/index.js";
import { isUnusable } from "../src/kit.js";

test("inside text, data is JSON and nothing is empty", () => {
  expect([undefined, null, "a", 0, false, [1], { a: "b" }].map(textOf)).toEqual([
    "",
    "",
    "a",
    "0",
    "false",
    "[1]",
    '{"a":"b"}',
  ]);
});

test("an unusable value is told from data of its shape, and is an error to use at any depth", () => {
  const cut = unusableValue("TooLong", "It was cut.", "Read the log.");
  expect([cut, JSON.parse(JSON.stringify(cut)), [cut], null].map(isUnusable)).toEqual([true, false, false, false]);
  expect(() => usable(cut)).toThrow(expect.objectContaining({ code: "TooLong", guidance: "Read the log." }));
  expect(() => textOf({ steps: [cut] })).toThrow("It was cut.");
  expect(usable("text")).toBe("text");
});

test("code that is plain text is all authored", () => {
  const parts = [{ text: "echo " }, { source: "{{a}}", value: 1 }];
  expect([partsOf("ls"), partsOf({ parts })]).toEqual([[{ text: "ls" }], parts]);
});
