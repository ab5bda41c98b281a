import type { OpenWait, RunReport } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { isDue } from "../due.js";
import { unfinishedRuns } from "../unfinished.js";
import { attempt, type Delivery } from "./delivery.js";
import { belongsHere, threadOf } from "./threads.js";
import { perform, WOKEN_BY } from "./walk.js";

/** Anyone's event may do this, since the step asks GitHub itself what has happened. */
export async function resumeWaiting(delivery: Delivery): Promise<void> {
  const { event } = delivery;
  const repository = event.text("repository.full_name")?.toLowerCase();
  const sha = event.text(`${event.name}.head_sha`) ?? event.text("sha");
  const awaits = ({ kind, details = {} }: OpenWait): boolean =>
    kind === "pull-request" &&
    String(details.repository).toLowerCase() === repository &&
    (event.movesBase || event.prNumbers.includes(Number(details.pr)) || details.sha === sha);
  if (!event.sweeps && !event.movesBase && event.prNumbers.length === 0 && !sha) return;
  if (event.at("comment") && event.command?.word !== "update") return;
  for (const report of await unfinishedRuns(delivery)) {
    const { runId } = report;
    if (isDue(report) && (event.sweeps || report.waits.some(awaits)))
      await attempt(delivery, runId, () => perform(delivery, { kind: "look", runId }, threadOf(report)));
  }
}

/** After "Re-run jobs", takes up the runs that the earlier attempt left failed or stopped. */
export async function resumeStopped(delivery: Delivery): Promise<void> {
  const { event } = delivery;
  const isAnswer = event.command?.word === "approve" || event.command?.word === "reject";
  const wasLeft = (report: RunReport): boolean =>
    report.notes?.some(({ by, note }) => by === WOKEN_BY && isRecord(note) && note.event === event.key) === true;
  for (const report of await unfinishedRuns(delivery)) {
    const { runId, status } = report;
    // An answer leaves no note, and is on record only if its sender was allowed to give it.
    const wasAnswered =
      isAnswer && belongsHere(report, delivery) && hasAnswerBy(report, event.text("comment.user.login"));
    if (status !== "paused" && (wasLeft(report) || wasAnswered))
      await attempt(delivery, runId, () => perform(delivery, { kind: "rerun", runId }, threadOf(report)));
  }
}

function hasAnswerBy({ steps }: RunReport, login: string | undefined): boolean {
  return steps.some(({ answers }) => answers.some(({ by }) => by === login));
}
