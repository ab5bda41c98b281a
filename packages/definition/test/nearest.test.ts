import { expect, test } from "vitest";
import { didYouMean, nearest } from "../src/kit.js";

const names = ["versions", "version", "dependsOn", "bash", "if"];

test.each([
  ["verison", "version"],
  ["depends_on", "dependsOn"],
  ["bsah", "bash"],
  ["bas", "bash"],
  ["bash", undefined],
  ["deploy", undefined],
  ["x".repeat(100_000), undefined],
])("the nearest name (%#)", (typed, expected) => expect(nearest(typed, names)).toBe(expected));

test("a suggestion is a question, or the fallback", () => {
  expect([didYouMean("bsah", names), didYouMean("zzz", names), didYouMean("zzz", names, "No.")]).toEqual([
    'Did you mean "bash"?',
    "",
    "No.",
  ]);
});
