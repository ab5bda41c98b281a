import { CatalystError } from "@catalyst/definition";
import { DEFAULT_PRUNE_DAYS } from "@catalyst/persistence/internal";
import { firstLine, formatDuration, formatSpending, formatStatus, formatTable, indent } from "../terminal/format.js";
import { printable, stdout } from "../terminal/io.js";
import { describeResult } from "../terminal/summary.js";
import { type HostFlags, openForReading } from "./open.js";

const LISTED_STEPS = 30;

export async function status(
  given: string | undefined,
  { json, ...flags }: HostFlags & { json?: boolean },
): Promise<number> {
  const catalyst = await openForReading(flags);
  const runId = given ?? (await catalyst.list({ archived: 1 }))[0]?.runId;
  if (runId === undefined)
    throw new CatalystError("There are no runs yet.", "RunNotFound", 'Start one with "catalyst run".');
  const report = await catalyst.report(runId, { values: false });
  const { status, outputs, error, waiting, steps, spending } = report;
  const spenders = steps.filter((step) => step.spending);
  if (json) {
    const costs = Object.fromEntries(
      spenders.map(({ path, spending: own }) => [path, { tokens: own?.tokens ?? 0, usd: own?.usd ?? null }]),
    );
    stdout.json({ runId, status, outputs, error, waiting, ...(spending ? { spending: costs } : {}) });
    return 0;
  }

  const { colors } = stdout;
  stdout.line(
    `Run ${runId} of ${colors.bold(printable(report.playbookName))}: ${formatStatus(status, colors)} ${colors.dim(`(began ${timeOf(report.startTime)})`)}`,
  );
  const listed = steps.filter(
    (step, at) => at >= steps.length - LISTED_STEPS || step.spending || step.status === "failed",
  );
  if (listed.length < steps.length)
    stdout.line(colors.dim(`  ${steps.length - listed.length} earlier steps are left out.`));
  const rows = listed.map((step) => [
    printable(step.path),
    formatStatus(step.status, colors),
    step.endTime === undefined ? "" : formatDuration(step.endTime - step.startTime),
    [
      step.spending && formatSpending(step.spending),
      ...step.answers.map(
        ({ decision, by }) => `${decision === "approve" ? "approved" : "rejected"} by ${firstLine(by)}`,
      ),
    ]
      .filter(Boolean)
      .join("; "),
  ]);
  if (rows.length > 0) stdout.line(indent(formatTable(rows)));
  if (spending)
    stdout.line(
      `  In all: ${formatSpending({ ...spending, usd: spenders.some((step) => step.spending?.usd === undefined) ? undefined : spending.usd })}`,
    );
  const rest = describeResult(report, colors);
  if (rest.length > 0) stdout.line(`\n${rest.join("\n")}`);
  return 0;
}

export async function runs({
  json,
  all,
  limit,
  ...flags
}: HostFlags & { json?: boolean; all?: boolean; limit: number }): Promise<number> {
  const states = await (await openForReading(flags)).list({ archived: all ? Number.POSITIVE_INFINITY : limit });
  if (json) {
    const listed = states.map(
      ({ runId, playbookName, status, startTime, endTime, currentStepName, error = null, waiting = [] }) => ({
        runId,
        playbookName,
        status,
        startTime,
        endTime,
        currentStepName,
        error,
        waiting,
      }),
    );
    stdout.json({ runs: listed });
  } else if (states.length === 0) {
    stdout.line('There are no runs yet. Start one with "catalyst run".');
  } else {
    const rows = states.map(({ runId, playbookName, status, startTime, currentStepName, error }) => [
      ...[runId, firstLine(playbookName), formatStatus(status, stdout.colors), timeOf(Date.parse(startTime))],
      firstLine([currentStepName, error?.code].filter(Boolean).join("  ")),
    ]);
    stdout.line(formatTable([["RUN", "PLAYBOOK", "STATUS", "BEGAN", "STEP"].map(stdout.colors.dim), ...rows]));
  }
  return 0;
}

export async function prune({ json, days: given }: { json?: boolean; days?: number }): Promise<number> {
  const catalyst = await openForReading();
  const { config, store, workspace } = catalyst;
  const worktrees = await workspace.pruneWorktrees(catalyst);
  const days = given ?? config.prune?.days ?? DEFAULT_PRUNE_DAYS;
  const removed = (await store.prune?.(days)) ?? 0;
  if (json) stdout.json({ removed, ...(worktrees.length > 0 ? { worktrees } : {}) });
  else {
    stdout.line(`Removed ${removed} ${removed === 1 ? "run" : "runs"} that ended more than ${days} days ago.`);
    for (const { path, kept } of worktrees) stdout.line(kept ? `Kept ${path}: ${kept}.` : `Removed ${path}.`);
  }
  return 0;
}

function timeOf(time: number): string {
  return Number.isNaN(time) ? "" : `${new Date(time).toISOString().slice(0, 19).replace("T", " ")} UTC`;
}
