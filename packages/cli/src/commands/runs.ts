import type { RunStatus } from "@catalyst/definition";
import { DEFAULT_PRUNE_DAYS } from "@catalyst/persistence/internal";
import { firstLine, formatLabel, formatStatus, formatTable, formatTime } from "../terminal/format.js";
import { stdout } from "../terminal/io.js";
import { type HostFlags, openForReading } from "./open.js";

interface ListFlags extends HostFlags {
  json?: boolean;
  all?: boolean;
  limit: number;
  status?: RunStatus;
  /** In milliseconds since 1970. */
  since?: number;
}

export async function runs(
  playbook: string | undefined,
  { json, all, limit, status: wanted, since, ...flags }: ListFlags,
): Promise<number> {
  const filtered = (playbook ?? wanted ?? since) !== undefined;
  const catalyst = await openForReading(flags);
  let ended = 0;
  const states = (await catalyst.list({ archived: all || filtered ? Number.POSITIVE_INFINITY : limit }))
    .filter(({ playbookName, status }) => (playbook ?? playbookName) === playbookName && (wanted ?? status) === status)
    .filter(({ startTime }) => since === undefined || Date.parse(startTime) >= since)
    .filter(({ status }) => all || !filtered || (status !== "completed" && status !== "cancelled") || ++ended <= limit);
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
    stdout.line(filtered ? "No run matches." : 'There are no runs yet. Start one with "catalyst run".');
  } else {
    const rows = states.map(({ runId, playbookName, status, startTime, currentStepName, currentStep, error }) => [
      ...[runId, firstLine(playbookName), formatStatus(status, stdout.colors), formatTime(Date.parse(startTime))],
      firstLine([currentStep ? formatLabel(currentStep, 40) : currentStepName, error?.code].filter(Boolean).join("  ")),
    ]);
    stdout.line(formatTable([["RUN", "PLAYBOOK", "STATUS", "BEGAN", "STEP"].map(stdout.colors.dim), ...rows]));
  }
  return 0;
}

export async function prune({
  json,
  days: given,
  failed,
}: {
  json?: boolean;
  days?: number;
  failed?: boolean;
}): Promise<number> {
  const catalyst = await openForReading();
  const { config, store, workspace } = catalyst;
  const days = given ?? config.prune?.days ?? DEFAULT_PRUNE_DAYS;
  const removed = (await store.prune?.(days, { failed })) ?? 0;
  const worktrees = await workspace.pruneWorktrees(catalyst);
  await workspace.pruneSnapshots(catalyst);
  if (json) stdout.json({ removed, ...(worktrees.length > 0 ? { worktrees } : {}) });
  else {
    stdout.line(
      `Removed ${removed} ${removed === 1 ? "run" : "runs"} that ended${failed ? " or failed" : ""} more than ${days} days ago.`,
    );
    for (const { path, kept } of worktrees) stdout.line(kept ? `Kept ${path}: ${kept}.` : `Removed ${path}.`);
  }
  return 0;
}
