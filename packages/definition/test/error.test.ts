import { expect, test, vi } from "vitest";
import {
  CatalystError,
  DiagnosticsError,
  isCatalystError,
  isDiagnosticsError,
  isStateError,
  StateError,
} from "../src/index.js";
import { messageOf } from "../src/kit.js";

const cause = new Error("cause");

test.each([
  [[], "", undefined],
  [["Do this."], "Do this.", undefined],
  [["Do this.", cause], "Do this.", cause],
  [[cause], "", cause],
  [[undefined, cause], "", cause],
])("after its code, an error takes guidance, a cause or both (%#)", (rest, guidance, expected) => {
  const error = new CatalystError("It broke.", "Broken", ...rest);
  expect(error.cause).toBe(expected);
  expect(JSON.parse(JSON.stringify(error))).toEqual({ code: "Broken", message: "It broke.", guidance });
});

test("an error from another copy of the package is recognised, and a lookalike is not", async () => {
  vi.resetModules();
  const other = new (await import("../src/index.js")).StateError("m", "C");
  expect([other instanceof StateError, isCatalystError(other), isStateError(other)]).toEqual([false, true, true]);
  expect(isStateError(new CatalystError("m", "C"))).toBe(false);
  expect([null, "text", cause, other.toJSON()].filter(isCatalystError)).toEqual([]);
});

test("anything thrown has a message", () => {
  expect([cause, { message: 1 }, "text", null].map(messageOf)).toEqual(["cause", "1", "text", "null"]);
});

test("a refusal speaks for its first error, and counts the others but not the warnings", () => {
  const error = { severity: "error", code: "Bad", message: "No.", guidance: "Fix it." };
  const all = [{ ...error, severity: "warning", code: "Odd" }, { ...error, file: "p.yaml", line: 2, column: 3 }, error];
  const refusal = new DiagnosticsError(all);
  expect(refusal).toMatchObject({
    code: "Bad",
    message: "p.yaml:2:3: No. (and 1 more)",
    guidance: "Fix it.",
    diagnostics: all,
  });
  expect([new DiagnosticsError([error]).message, new DiagnosticsError([]).code]).toEqual(["No.", "InvalidPlaybook"]);
  expect([refusal, new CatalystError("m", "C"), { diagnostics: [] }].map(isDiagnosticsError)).toEqual([
    true,
    false,
    false,
  ]);
});
