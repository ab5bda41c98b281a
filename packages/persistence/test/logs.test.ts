import { scratchFolder } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { logsOf } from "../src/logs.js";

test("logs are chosen by a step's path or name, and a long one is given by its file", () => {
  const folder = scratchFolder({ "a.stdout.log": "printed", "a.stderr.log": "x".repeat(1_000_001) });
  const step = (path, name?, attempts = []) => ({
    path,
    name,
    action: "bash",
    status: "completed",
    attempts,
    logs: [],
    answers: [],
  });
  const attempts = [{ startTime: 0, logFile: `${folder}/a` }, { startTime: 0 }];
  const report = { runId: "r", steps: [step("0/build", "build"), step("0/build/0", undefined, attempts), step("1")] };
  const paths = (name?) => logsOf(report, name).steps.map((one) => one.step);

  expect([paths(), paths("build"), paths("1")]).toEqual([
    ["0/build", "0/build/0", "1"],
    ["0/build", "0/build/0"],
    ["1"],
  ]);
  const began = { startTime: "1970-01-01T00:00:00.000Z", error: null };
  expect(logsOf(report, "0/build/0").steps[0].attempts).toEqual([
    { ...began, stdout: "printed", stderrFile: `${folder}/a.stderr.log` },
    began,
  ]);
  expect(() => paths("biuld")).toThrow(
    expect.objectContaining({ code: "StepNotFound", guidance: expect.stringContaining('"build"') }),
  );
});
