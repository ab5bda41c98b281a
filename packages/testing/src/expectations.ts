import { didYouMean } from "@catalyst/definition/kit";
import type { Expectation } from "./case.js";
import { differences } from "./difference.js";
import { isStep, readable, sourcesOf, stepsIn } from "./steps.js";
import type { Report, ReportedStep } from "./workbench.js";

export function statusExpected({ status, error, waiting }: Expectation): string {
  return status ?? (error ? "failed" : waiting?.length ? "paused" : "completed");
}

/** Each way in which the run is not what was expected. */
export function unmet(expect: Expectation, report: Report): string[] {
  const { status, error, outputs, waits } = report;
  const errorFrom = (given: unknown): unknown => (typeof given === "string" ? { code: given } : given);
  const why = [
    error ? `${error.code} at "${error.step ?? ""}": ${error.message}` : [],
    waits.map(({ step, message }) => `It waits at "${step}": ${message}`),
  ].flat();
  const wrongStatus = differences(statusExpected(expect), status, "status");
  if (wrongStatus.length > 0) return [[...wrongStatus, ...why].join("\n")];

  const problems = [
    ...(expect.error ? differences(errorFrom(expect.error), error, "error") : []),
    ...(expect.outputs ? differences(expect.outputs, outputs, "outputs") : []),
  ];
  if (expect.waiting) {
    const named = waits.map(({ step }) => expect.waiting?.find((pattern) => isStep(step, pattern)) ?? step);
    problems.push(...differences(expect.waiting.toSorted(), named.sort(), "waiting"));
  }

  const ran = report.steps.filter((step) => step.status !== "skipped");
  const isCalled = (step: ReportedStep, pattern: string): boolean =>
    isStep(step.path, pattern) || step.action === pattern;
  const outlines = [report.outline, ...report.steps.map((step) => step.outline)];
  const known = [
    ...new Set(
      [...stepsIn([...new Set(outlines)].flatMap((outline) => outline?.blocks ?? []))].flatMap(({ name, action }) =>
        [name ?? [], action].flat(),
      ),
    ),
  ];
  let from = 0;
  for (const pattern of expect.ran ?? []) {
    const at = ran.findIndex((step, index) => index >= from && isCalled(step, pattern));
    const order = ran.some((step) => isCalled(step, pattern)) ? "ran, but not in that place" : "did not run";
    if (at === -1)
      problems.push(
        `ran\n"${pattern}" ${order}. These did: ${ran
          .slice(0, 60)
          .map(({ path }) => path)
          .join(", ")}`,
      );
    else from = at + 1;
  }
  for (const pattern of expect.notRan ?? []) {
    const found = ran.find((step) => isCalled(step, pattern));
    const name = pattern.split("/").at(-1) as string;
    if (found) problems.push(`notRan\n"${found.path}" did run.`);
    // A misspelled name never runs, so the check could never fail.
    else if (!known.includes(name))
      problems.push(`notRan\nThere is no step "${pattern}". ${didYouMean(name, known, "")}`.trim());
  }

  const locate = sourcesOf(report);
  for (const [pattern, wanted] of Object.entries(expect.steps ?? {})) {
    const all = report.steps.filter((step) => isCalled(step, pattern));
    const last = all.at(-1);
    const times = all.reduce(
      (sum, step) => sum + (step.status === "skipped" ? 0 : Math.max(step.attempts.length, 1)),
      0,
    );
    if (!last) problems.push(`steps.${pattern}\nIt was never reached. ${didYouMean(pattern, known, "")}`.trim());
    else {
      const actual = { ...last, times, config: readable(last.config ?? locate(last).source?.config) };
      problems.push(
        ...differences(
          wanted.error ? { ...wanted, error: errorFrom(wanted.error) } : wanted,
          actual,
          `steps.${pattern}`,
        ),
      );
    }
  }
  return problems;
}
