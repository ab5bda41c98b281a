import { existsSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, parse, resolve } from "node:path";
import { CatalystError } from "@catalyst/definition";
import type { Workbench } from "@catalyst/testing";
import { type Branch, Coverage, type FileResult, runTestFile, testFromRun, toJUnit } from "@catalyst/testing/internal";
import { glob } from "tinyglobby";
import { type Catalyst, createCatalyst } from "../catalyst.js";
import { projectPath, SHIPPED } from "../project/root.js";
import { formatDiagnostic, indent } from "../terminal/format.js";
import { printable, stdout } from "../terminal/io.js";
import { createWorkbench } from "../wiring/workbench.js";
import { diagnosticJson } from "./validate.js";

interface TestFlags {
  json?: boolean;
  name?: string;
  junit?: string;
  fromRun?: string;
}

const NOT_SEARCHED = ["**/node_modules/**", "**/.git/**", "**/.xe/runs/**", "**/.xe/worktrees/**"];

export async function test(paths: string[], { json, name, junit, fromRun }: TestFlags): Promise<number> {
  const catalyst = await createCatalyst();
  const workbench = createWorkbench(catalyst);
  const found =
    fromRun === undefined ? await findTests(catalyst, paths) : [await saveFromRun(catalyst, workbench, fromRun)];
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

/** Each path is a folder, a test file, or a playbook whose tests are beside it. */
async function findTests({ root, loader }: Catalyst, paths: string[]): Promise<string[]> {
  const search = (cwd: string, pattern: string): Promise<string[]> =>
    glob(pattern, {
      cwd,
      absolute: true,
      dot: true,
      caseSensitiveMatch: false,
      followSymbolicLinks: false,
      ignore: NOT_SEARCHED,
    });
  const found = new Set<string>();
  for (const path of paths.length > 0 ? paths : [root]) {
    let files = [resolve(path)];
    if (existsSync(path) && statSync(path).isDirectory()) files = await search(resolve(path), "**/*.test.{yaml,yml}");
    else if (!/\.test\.ya?ml$/i.test(path)) {
      const { dir, name } = parse(resolve(root, (await loader.load(path, { cwd: process.cwd() })).file ?? path));
      files = (await search(dir, "*.test.{yaml,yml}")).filter((file) => parse(file).base.startsWith(`${name}.`));
    }
    if (files.length === 0 || !files.every(existsSync)) {
      const guidance = 'Write NAME.test.yaml beside a playbook, or make one with "catalyst test --from-run RUN".';
      throw new CatalystError(
        `There are no tests ${paths.length > 0 ? `for "${path}"` : "in this project"}.`,
        "NoTests",
        guidance,
      );
    }
    for (const file of files.sort()) found.add(projectPath(root, file));
  }
  return [...found];
}

async function saveFromRun(catalyst: Catalyst, { actions }: Workbench, runId: string): Promise<string> {
  const report = await catalyst.report(runId);
  const made = testFromRun(report, actions);
  if (report.file === undefined)
    throw new CatalystError(`Run ${runId} did not begin from a file.`, "PlaybookNotFound", "Write its test by hand.");
  const playbook = resolve(catalyst.root, report.file);
  const { name, base } = parse(playbook);
  const shipped = isAbsolute(report.file) ? playbook.startsWith(SHIPPED) : report.file.includes("node_modules/");
  const folder = shipped ? join(catalyst.root, ".xe", "playbooks") : dirname(playbook);
  const path = [name, `${name}.${runId}`]
    .map((stem) => join(folder, `${stem}.test.yaml`))
    .find((candidate) => !existsSync(candidate));
  if (path === undefined)
    throw new CatalystError(
      `There is already a test from run ${runId}.`,
      "TestExists",
      `Delete ${name}.${runId}.test.yaml to make it again.`,
    );
  const { dump } = await import("js-yaml");
  const data = JSON.parse(JSON.stringify({ playbook: shipped ? name : `./${base}`, tests: [made] }));
  await catalyst.host.files.write(path, dump(data, { lineWidth: 120, noRefs: true }));
  return projectPath(catalyst.root, path);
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
