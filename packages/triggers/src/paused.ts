import type { RunReport } from "@catalyst/definition";
import type { TriggerServices } from "./services.js";

/** The paused runs, here and on the remote, oldest first. The remote knows better. */
export async function pausedRuns({ runs, workspace }: TriggerServices): Promise<RunReport[]> {
  const found = new Map<string, RunReport>();
  for (const { runId, status } of (await runs.list()).reverse())
    if (status === "paused") found.set(runId, await runs.report(runId));
  for (const report of (await workspace?.sharedRuns())?.reverse() ?? []) found.set(report.runId, report);
  return [...found.values()].filter(({ status }) => status === "paused");
}
