import { expect, test } from "vitest";
import { ValidationExecutor } from "../src/index.js";

const regex = { type: "Regex", pattern: "^a" };
const length = { type: "StringLength", minLength: 2, maxLength: 3 };
const range = { type: "NumberRange", min: 0, max: 1 };
const custom = (script) => ({ type: "Custom", script });
const executor = new ValidationExecutor({ evaluate: (script) => JSON.parse(script) });

test.each([
  ["ab", regex, undefined],
  ["ba", regex, "RegexMismatch"],
  [1, regex, "InvalidType"],
  ["a", length, "TooShort"],
  ["ab", length, undefined],
  ["abc", length, undefined],
  ["abcd", length, "TooLong"],
  [null, length, "InvalidType"],
  [-1, range, "TooSmall"],
  [0, range, undefined],
  [1, range, undefined],
  [1.5, range, "TooLarge"],
  ["1", range, "InvalidType"],
  [Number.NaN, range, "InvalidType"],
  [9, { type: "NumberRange" }, undefined],
  [1, custom("true"), undefined],
  [1, custom("false"), "CustomValidationFailed"],
  [1, custom("1"), "CustomValidationError"],
  [1, custom("("), "CustomValidationError"],
])("%j under %j gives %s", (value, rule, code) => {
  const error = { code, message: expect.stringMatching(/\w/), rule, value };
  expect(executor.validate(value, [rule])).toEqual(code ? { valid: false, error } : { valid: true });
});

test("the first broken rule is reported, in its own words if it has any", () => {
  const rules = [regex, { ...length, code: "Short", message: "Type more." }, range];
  expect(executor.validate("a", rules).error).toMatchObject({ code: "Short", message: "Type more." });
});

test("a script sees the value, and never runs without an evaluator", () => {
  const equals = new ValidationExecutor({ evaluate: (script, value) => script === value });
  expect(["a", "b"].map((value) => equals.validate(value, [custom("a")]).valid)).toEqual([true, false]);
  expect(new ValidationExecutor().validate(1, [custom("true")]).error.code).toBe("CustomValidationError");
});

test("a regular expression runs under the limit that is given", () => {
  const limited = () => {
    throw new Error("too slow");
  };
  expect(() => new ValidationExecutor({ limited }).validate("a", [regex])).toThrow("too slow");
});

test("an unknown rule is an error, not a pass", () => {
  expect(() => executor.validate(1, [{ type: "Luck" }])).toThrow(/Luck/);
});
