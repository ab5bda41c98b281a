import { expect, test } from "vitest";
import { failsValidation } from "../src/index.js";

test.each([
  [undefined, [true, false, false]],
  [{ hints: true }, [true, false, false]],
  [{ strict: true }, [true, true, false]],
  [{ strict: true, hints: true }, [true, true, true]],
])("under %j, an error, a warning and a hint fail a validation: %j", (rules, fails) => {
  const found = [{ severity: "error" }, { severity: "warning" }, { severity: "warning", hint: true }];
  expect(found.map((one) => failsValidation(one, rules))).toEqual(fails);
});
