import type { RunReport } from "@catalyst/definition";
import type { TriggerServices } from "./services.js";

const STOPPED = ["paused", "failed", "interrupted"];

/** The runs that have stopped and not ended, here and on the remote, oldest first. The remote knows better. */
export async function unfinishedRuns({ runs, workspace }: TriggerServices): Promise<RunReport[]> {
  const found = new Map<string, RunReport>();
  for (const { runId, status } of (await runs.list()).reverse())
    if (STOPPED.includes(status)) found.set(runId, await runs.report(runId));
  for (const report of (await workspace?.sharedRuns())?.reverse() ?? []) found.set(report.runId, report);
  return [...found.values()].filter(({ status }) => STOPPED.includes(status));
}
