import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDiagnosticsError, type LoadedPlaybook, type PlaybookLoader } from "@catalyst/definition";
import { messageOf, parseDuration } from "@catalyst/definition/kit";
import type { ScriptedAnswer, Stub, TestCase } from "./case.js";
import { VirtualClock } from "./clock.js";
import { differences } from "./difference.js";
import { statusExpected, unmet } from "./expectations.js";
import { onMachine } from "./machine.js";
import { shapeProblems } from "./shape.js";
import { isStep } from "./steps.js";
import { Stubs, standIns } from "./stubs.js";
import type { Report, WalkOptions, Workbench } from "./workbench.js";

export interface TestResult {
  name: string;
  /** Empty if it passed. */
  problems: string[];
  milliseconds: number;
  /** Absent if the run was refused. */
  report?: Report;
  usedStubs: Stub[];
}

/** The engine sleeps through a wait of up to this long, and pauses for any longer one. */
const LONGEST_SLEEP = 60_000;

/** For vitest and its kin: throws if the test fails, and gives the run's report. */
export async function testPlaybook(workbench: Workbench, test: TestCase): Promise<Report | undefined> {
  const mistakes = shapeProblems(test, "case").map(({ message, guidance }) => `${message} ${guidance}`.trim());
  const { problems, report } =
    mistakes.length > 0 ? { problems: mistakes, report: undefined } : await runTest(workbench, test);
  if (problems.length > 0) throw new Error(problems.join("\n\n"));
  return report;
}

/** `shared` stubs come after the test's own, and may go unused. `from` is the file that a path starts beside. */
export async function runTest(
  workbench: Workbench,
  test: TestCase,
  { shared = [], from }: { shared?: Stub[]; from?: string } = {},
): Promise<TestResult> {
  const began = performance.now();
  const { stubs: own = [], allow = [], expect = {}, name = "" } = test;
  const all = [...own, ...shared];
  const clock = new VirtualClock(Date.parse(test.now ?? "2030-01-01T00:00:00Z"));
  const stubs = new Stubs(all, allow, workbench.actions, clock);
  const answers = [...(test.answers ?? [])];
  const scratch =
    test.files || all.some(({ files }) => files)
      ? realpathSync(mkdtempSync(join(tmpdir(), "catalyst-test-")))
      : undefined;
  let report: Report | undefined;
  let problems: string[];
  try {
    for (const [path, content] of Object.entries(test.files ?? {}))
      await workbench.host.files.write(join(scratch as string, path), content);
    const loaded =
      typeof test.playbook === "string"
        ? await workbench.loader.load(test.playbook, { from })
        : { playbook: test.playbook };
    report = await walk(workbench, loaded, test, { clock, stubs, answers, cwd: scratch });
    problems = stubs.missing.length > 0 ? stubs.missing : unmet(expect, report);
  } catch (error) {
    problems = refusalProblems(error, test);
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
  // After another failure these are only its echo.
  if (problems.length === 0) {
    problems = [
      ...own.flatMap((stub) => unusedProblem(stub, stubs.used.get(stub) ?? 0)),
      ...answers.map(({ approve, reject }) => `The answer for "${approve ?? reject}" was never asked for.`),
    ];
  }
  return { name, problems, report, usedStubs: [...stubs.used.keys()], milliseconds: performance.now() - began };
}

export function unusedProblem({ step, action, times = 1 }: Stub, used: number): string[] {
  if (used >= times) return [];
  return [`The stub for "${step ?? action}" was ${used === 0 ? "never used" : `used ${used} of ${times} times`}.`];
}

async function walk(
  workbench: Workbench,
  playbook: LoadedPlaybook,
  { env, machine, inputs = {}, autonomous, expect = {} }: TestCase,
  { clock, stubs, answers, cwd }: { clock: VirtualClock; stubs: Stubs; answers: ScriptedAnswer[]; cwd?: string },
): Promise<Report> {
  const variables = Object.fromEntries(Object.entries(env ?? {}).map(([name, value]) => [name, String(value)]));
  const host = clock.lend(workbench.createHost({ PATH: workbench.host.env.PATH, ...variables }));
  const loader: PlaybookLoader = { load: (...args) => clock.during(workbench.loader.load(...args)) };
  const actions = Object.entries(standIns(workbench.actions, stubs.execute)).map(([name, action]) => [
    name,
    { ...action, load: () => clock.during(action.load()) },
  ]);
  const engine = workbench.createEngine({
    host,
    loader,
    actions: Object.fromEntries(actions),
    interceptors: [onMachine(machine)],
  });
  // Loading one of these later would look like an idle run, and time would move on.
  await Promise.all(Object.entries(engine.actions).map(([name, action]) => name in workbench.actions || action.load()));

  const options: WalkOptions = {
    signal: stubs.stop.signal,
    onEvent: ({ wait }) =>
      clock.notice(wait?.kind === "timer" && (wait.until ?? 0) - clock.now <= LONGEST_SLEEP ? wait.until : undefined),
  };
  const { runId } = await clock.drive(
    engine.run(playbook, inputs, { ...options, cwd, executionMode: autonomous ? "autonomous" : "manual" }),
  );
  const secret = playbook.playbook.inputs?.filter((input) => input.secret && input.name in inputs) ?? [];
  const again = { ...options, playbook, inputs: Object.fromEntries(secret.map(({ name }) => [name, inputs[name]])) };

  for (;;) {
    const report = await engine.report(runId);
    if (report.status !== "paused") return report;
    const waitFor = ({ approve, reject }: ScriptedAnswer): string | undefined =>
      report.waits.find(({ step }) => isStep(step, approve ?? reject ?? ""))?.step;
    const answer = answers.find(waitFor);
    // A test that expects a pause wants to see the wait, not its timeout.
    const stays = (step: string, kind: string): boolean =>
      statusExpected(expect) === "paused" &&
      (expect.waiting?.some((pattern) => isStep(step, pattern)) ?? kind !== "timer");
    const due = Math.min(
      ...report.waits.map(({ step, kind, until }) => (until === undefined || stays(step, kind) ? Infinity : until)),
    );
    if (answer) {
      answers.splice(answers.indexOf(answer), 1);
      clock.now += parseDuration(answer.after) ?? 0;
      const { approve, choice = [], comment, by = "test" } = answer;
      const decision = approve === undefined ? "reject" : "approve";
      await clock.drive(
        engine.answer(runId, {
          ...again,
          decision,
          step: waitFor(answer) as string,
          choices: [choice].flat().map(String),
          comment,
          by,
        }),
      );
    } else if (stubs.ready.size > 0 || due < Infinity) {
      if (stubs.ready.size === 0) clock.now = Math.max(clock.now, due);
      stubs.ready.clear();
      await clock.drive(engine.resume(runId, again));
    } else return report;
  }
}

/** A test may expect that its inputs are refused. */
function refusalProblems(error: unknown, { expect: { error: expected } = {} }: TestCase): string[] {
  const found = isDiagnosticsError(error) ? error.diagnostics.filter(({ severity }) => severity === "error") : [];
  const wanted = typeof expected === "string" ? { code: expected } : expected;
  if (wanted && found.some((diagnostic) => differences(wanted, diagnostic, "").length === 0)) return [];
  if (found.length === 0) return [messageOf(error)];
  return found.map(
    ({ file, line, column, code, message }) => `${line ? `${file}:${line}:${column}  ` : ""}${code}: ${message}`,
  );
}
