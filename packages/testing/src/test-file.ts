import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Diagnostic, isDiagnosticsError } from "@catalyst/definition";
import type { TestCase } from "./case.js";
import { runTest, type TestResult, unusedProblem } from "./run-test.js";
import { shapeProblems } from "./shape.js";
import type { Workbench } from "./workbench.js";

export interface FileResult {
  file: string;
  /** Mistakes in the file itself. With any, no test has run. */
  diagnostics: Diagnostic[];
  tests: (TestResult & { line?: number })[];
}

/** What stands above `tests` holds for each of them. */
type TestFile = Partial<TestCase> & { tests: Partial<TestCase>[] };

const EXTENSIONS = [".yaml", ".yml", ".json", ".ts", ".mts", ".js", ".mjs", ".md"];

/** Runs a `*.test.yaml` file, whose path starts at the project's folder. `name` picks the tests whose name has it. */
export async function runTestFile(
  workbench: Workbench,
  file: string,
  { name }: { name?: string } = {},
): Promise<FileResult> {
  const path = workbench.host.files.resolve(file);
  let parsed: ReturnType<Workbench["parseData"]>;
  try {
    parsed = workbench.parseData(readFileSync(path), { file, bigIntegers: true });
  } catch (error) {
    if (isDiagnosticsError(error)) return { file, diagnostics: [...error.diagnostics], tests: [] };
    throw error;
  }
  const { value, locate } = parsed;
  const diagnostics = shapeProblems(value, "file").map(
    ({ at, key, message, guidance }): Diagnostic => ({
      file,
      ...locate(at, { key }),
      severity: "error",
      code: "InvalidTest",
      message,
      guidance,
    }),
  );
  if (diagnostics.length > 0) return { file, diagnostics, tests: [] };

  const { tests: cases, stubs: shared = [], ...common } = value as TestFile;
  const stem = basename(path).replace(/\.test\.ya?ml$/i, "");
  const beside = EXTENSIONS.map((extension) => join(dirname(path), stem + extension)).find(existsSync);
  const tests: FileResult["tests"] = [];
  for (const [at, own] of cases.entries()) {
    if (name !== undefined && !own.name?.toLowerCase().includes(name.toLowerCase())) continue;
    const test: TestCase = {
      ...own,
      playbook: own.playbook ?? common.playbook ?? beside ?? stem,
      inputs: { ...common.inputs, ...own.inputs },
      env: { ...common.env, ...own.env },
      machine: own.machine ?? common.machine,
      files: (common.files || own.files) && { ...common.files, ...own.files },
      allow: [...(common.allow ?? []), ...(own.allow ?? [])],
    };
    tests.push({ ...(await runTest(workbench, test, { shared, from: path })), line: locate(["tests", at])?.line });
  }
  if (name === undefined && tests.every(({ problems }) => problems.length === 0)) {
    const problems = shared.flatMap((stub) =>
      tests.some(({ usedStubs }) => usedStubs.includes(stub)) ? [] : unusedProblem(stub, 0),
    );
    if (problems.length > 0)
      tests.push({
        name: "every shared stub is used",
        problems,
        usedStubs: [],
        milliseconds: 0,
        line: locate(["stubs"])?.line,
      });
  }
  return { file, diagnostics, tests };
}
