import { resolve } from "node:path";
import { CatalystError } from "@catalyst/definition";
import {
  type Branch,
  Coverage,
  type FileResult,
  findTests,
  runTestFile,
  saveFromRun,
  toJUnit,
} from "@catalyst/testing/internal";
import { createCatalyst } from "../compose/catalyst.js";
import { LIBRARIES } from "../compose/shipped.js";
import { createWorkbench } from "../compose/workbench.js";
import { diagnosticJson, formatDiagnostic, indent } from "../terminal/format.js";
import { printable, stdout } from "../terminal/io.js";

interface TestFlags {
  json?: boolean;
  name?: string;
  junit?: string;
  fromRun?: string;
}

export async function test(paths: string[], { json, name, junit, fromRun }: TestFlags): Promise<number> {
  const catalyst = await createCatalyst();
  const workbench = createWorkbench(catalyst);
  const found =
    fromRun === undefined
      ? await findTests(workbench, paths)
      : [await saveFromRun(workbench, await catalyst.report(fromRun), LIBRARIES)];
  if (fromRun !== undefined && !json)
    stdout.line(`Saved ${found[0]}. It holds that run's values, so read it before you commit it.\n`);

  const files: FileResult[] = [];
  const coverage = new Coverage();
  for (const file of found) {
    const result = await runTestFile(workbench, file, { name });
    for (const { report } of result.tests) if (report) coverage.add(report);
    if (!json) show(result);
    files.push(result);
  }
  const tests = files.flatMap(({ file, tests: own }) =>
    own.map(({ name, line, problems }) => ({ file, line, name, passed: problems.length === 0, problems })),
  );
  const diagnostics = files.flatMap((file) => file.diagnostics);
  if (tests.length + diagnostics.length === 0)
    throw new CatalystError(`No test has "${name}" in its name.`, "NoTests", "Check --name.");
  const failed = tests.filter(({ passed }) => !passed).length;
  const branches = await coverage.branches(workbench);
  const untaken = branches.filter(({ taken }) => !taken);

  if (junit !== undefined) await catalyst.host.files.write(resolve(junit), toJUnit(files));
  if (json)
    stdout.json({
      passed: tests.length - failed,
      failed,
      tests,
      untaken,
      diagnostics: diagnostics.map(diagnosticJson),
    });
  else {
    showUntaken(untaken);
    const taken =
      branches.length > 0 ? `; ${branches.length - untaken.length} of ${branches.length} branches taken` : "";
    stdout.line(
      `\n${tests.length - failed} passed, ${failed} failed${diagnostics.length > 0 ? ", and a test file has mistakes" : ""}${taken}.`,
    );
  }
  return failed > 0 ? 1 : diagnostics.length > 0 ? 2 : 0;
}

function show({ file, diagnostics, tests }: FileResult): void {
  const { colors } = stdout;
  if (tests.length > 0) stdout.line(colors.bold(file));
  for (const diagnostic of diagnostics) stdout.line(`${formatDiagnostic(diagnostic, colors)}\n`);
  for (const { name, line, problems } of tests) {
    stdout.line(
      problems.length === 0
        ? `  ${colors.green("✓")} ${printable(name)}`
        : `  ${colors.red("✗")} ${printable(name)} ${colors.dim(`${file}:${line}`)}`,
    );
    for (const problem of problems) {
      stdout.line(
        `${indent(
          printable(problem)
            .replace(/^- expected.*/gm, (text) => colors.green(text))
            .replace(/^\+ received.*/gm, (text) => colors.red(text)),
          "      ",
        )}\n`,
      );
    }
  }
}

function showUntaken(branches: Branch[]): void {
  if (branches.length > 0) stdout.line("\nBranches that no test took:");
  for (const { file, line, label } of branches)
    stdout.line(`  ${stdout.colors.dim(`${file}${line ? `:${line}` : ""}`)}  ${printable(label)}`);
}
