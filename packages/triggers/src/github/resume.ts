import { CatalystError, type OpenWait, type RunReport } from "@catalyst/definition";
import { isDue } from "../due.js";
import { pausedRuns } from "../paused.js";
import { attempt, type Delivery } from "./delivery.js";

/** Anyone's event may do this, since the step asks GitHub itself what has happened. */
export async function resumeWaiting(delivery: Delivery): Promise<void> {
  const { runs, event, workspace } = delivery;
  const repository = event.text("repository.full_name")?.toLowerCase();
  const sha = event.text(`${event.name}.head_sha`) ?? event.text("sha");
  const awaits = ({ kind, details = {} }: OpenWait): boolean =>
    kind === "pull-request" &&
    String(details.repository).toLowerCase() === repository &&
    (event.prNumbers.includes(Number(details.pr)) || details.sha === sha);
  if (!event.sweeps && event.prNumbers.length === 0 && !sha) return;
  if (event.at("comment")) return;
  for (const report of await pausedRuns(delivery)) {
    if (!isDue(report) || !(event.sweeps || report.waits.some(awaits))) continue;
    const { runId } = report;
    await attempt(delivery, runId, () =>
      runs.resume(runId, { share: workspace !== undefined, precondition: requirePaused }),
    );
  }
}

/** Another job may have gone on with a run since it was listed. If it failed there, that is for a person. */
function requirePaused({ runId, status }: RunReport): void {
  if (status !== "paused") throw new CatalystError(`Run ${runId} is ${status} by now.`, "NotWaiting");
}
