import { CatalystError, NOTICE_LABEL, type RunReport, type Runs, type StepReport } from "@catalyst/definition";
import {
  firstLine,
  formatDuration,
  formatLabel,
  formatSpending,
  formatStatus,
  formatTable,
  formatTime,
  indent,
} from "../terminal/format.js";
import { printable, stdout } from "../terminal/io.js";
import { describeResult } from "../terminal/summary.js";
import { type HostFlags, openForReading } from "./open.js";

const LISTED_STEPS = 30;

export async function status(
  given: string | undefined,
  { json = false, steps: everyStep = false, ...flags }: HostFlags & { json?: boolean; steps?: boolean },
): Promise<number> {
  const catalyst = await openForReading(flags);
  const runId = given ?? (await newestRun(catalyst));
  if (runId === undefined)
    throw new CatalystError("There are no runs yet.", "RunNotFound", 'Start one with "catalyst run".');
  const report = await catalyst.report(runId, { values: json && everyStep, brief: !everyStep });
  if (json) stdout.json(asJson(report, everyStep));
  else print(report, everyStep);
  return 0;
}

/** The run that sent a notice is always newer than the one that it is about, and is passed over. */
async function newestRun(runs: Runs): Promise<string | undefined> {
  for (let archived = 1, listed = 0; ; archived *= 8) {
    const states = await runs.list({ archived });
    const at = states.findIndex(({ labels }) => labels?.[NOTICE_LABEL] === undefined);
    // An archived run that is newer may not have been listed yet, if notices have taken up all those places.
    const newer = states.slice(0, at).filter(({ status }) => status === "completed" || status === "cancelled");
    if ((at !== -1 && newer.length < archived) || states.length === listed) return states[at]?.runId;
    listed = states.length;
  }
}

function asJson(report: RunReport, everyStep: boolean): object {
  const { runId, status, outputs, error, waiting, failures = [], handlerEffects, secretInputs, inputs, steps } = report;
  const costs = steps.flatMap(({ path, spending }) =>
    spending ? [[path, { tokens: spending.tokens ?? null, usd: spending.usd ?? null }]] : [],
  );
  return {
    ...{ runId, status, outputs, error, waiting, failures, handlerEffects, secretInputs },
    ...(report.spending ? { spending: Object.fromEntries(costs) } : {}),
    ...(everyStep ? { inputs, steps: steps.map(stepAsJson) } : {}),
  };
}

function stepAsJson({ path, label, items, status, value = null, answers }: StepReport): object {
  const last = answers.findLast(({ refusal }) => !refusal);
  const answer = last ? { decision: last.decision, by: last.by, comment: last.comment ?? null } : null;
  return { path, label, items, status, value, answer };
}

function print(report: RunReport, everyStep: boolean): void {
  const { runId, playbookName, status, startTime, steps, spending } = report;
  const { colors } = stdout;
  const began = colors.dim(`(began ${formatTime(startTime)})`);
  stdout.line(`Run ${runId} of ${colors.bold(printable(playbookName))}: ${formatStatus(status, colors)} ${began}`);
  const listed = steps.filter(
    (step, at) => everyStep || at >= steps.length - LISTED_STEPS || step.spending || step.status === "failed",
  );
  if (report.partial) stdout.line(colors.dim("  Earlier steps are left out; --steps lists them."));
  else if (listed.length < steps.length)
    stdout.line(colors.dim(`  ${steps.length - listed.length} earlier steps are left out; --steps lists them.`));
  const rows = listed.map((step) => [
    formatLabel(step),
    formatStatus(step.status, colors),
    step.endTime === undefined ? "" : formatDuration(step.endTime - step.startTime),
    [step.spending && formatSpending(step.spending), ...step.answers.map(describeAnswer)].filter(Boolean).join("; "),
    step.path === step.label ? "" : colors.dim(printable(step.path)),
  ]);
  if (rows.length > 0) stdout.line(indent(formatTable(rows)));
  if (spending) {
    const priced = steps.every((step) => !step.spending || step.spending.usd !== undefined);
    const counted = steps.every((step) => !step.spending || step.spending.tokens !== undefined);
    const total = { tokens: counted ? spending.tokens : undefined, usd: priced ? spending.usd : undefined };
    stdout.line(`  In all: ${formatSpending(total)}`);
  }
  const rest = describeResult(report, colors);
  if (rest.length > 0) stdout.line(`\n${rest.join("\n")}`);
}

function describeAnswer({ decision, by, comment, refusal }: StepReport["answers"][number]): string {
  const verdict = `${decision === "approve" ? "approved" : "rejected"} by ${firstLine(by)}${refusal ? ` (refused: ${refusal.code})` : ""}`;
  return comment ? `${verdict}: ${firstLine(comment, 60)}` : verdict;
}
