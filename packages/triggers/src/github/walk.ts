import { setTimeout as sleep } from "node:timers/promises";
import {
  type Answer,
  CatalystError,
  type ExecutionResult,
  isCatalystError,
  type ResumeOptions,
  type RunReport,
} from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { attempt, type Delivery } from "./delivery.js";
import { StatusComment } from "./status.js";
import { abandonedText, lostText } from "./status-text.js";

/** What an event asks of a run, once its sender has been allowed to. It is data, so that it can wait for the run. */
export type Request = { runId: string; takeOver?: boolean } & (
  | { kind: "look" | "rerun" | "cancel" }
  | { kind: "resume"; options: Pick<ResumeOptions, "retry" | "skip" | "from" | "keep" | "budget"> }
  | { kind: "answer"; answer: Answer & { step: string }; written: string | undefined }
);

/** The name under which a run keeps the key of the event that last took it up. */
export const WOKEN_BY = "triggers";
/** How often a job says where its run is, and looks for a cancel. */
const LOOK_EVERY = 30_000;

/** Does what is asked. If another job has the run, the request waits for that job, or the thread is told that it died. */
export async function perform(delivery: Delivery, request: Request, thread?: number): Promise<ExecutionResult> {
  const { runId } = request;
  const status = new StatusComment(delivery, runId);
  const work = (): Promise<ExecutionResult> => walk(delivery, runId, () => apply(delivery, request));
  try {
    return await work();
  } catch (error) {
    if (!isCatalystError(error)) throw error;
    if (error.code === "RunNotFound" && request.takeOver) await status.write(lostText(runId), { thread });
    if (error.code !== "RunClaimed") throw error;
    const holder = String(error.metadata?.by);
    if (await hasEnded(delivery, holder)) {
      await status.write(abandonedText(runId, holder), { thread });
      throw new CatalystError(`${error.message} That job has ended.`, "RunAbandoned", error.guidance);
    }
    if (delivery.event.sweeps && request.kind === "look") throw error;
    await delivery.ledger.defer(request);
    // The holder may have looked for requests, and left, just before this one was there.
    const isFree = await delivery.runs
      .resume(runId, { share: true, precondition: refuseAlways })
      .catch((other: unknown) => isCatalystError(other) && other.code !== "RunClaimed");
    if (isFree) await performDeferred(delivery, runId);
    throw new CatalystError(`${error.message} This is done when that has ended.`, "RunClaimed", error.guidance);
  }
}

/** Does what was asked of a run, or of any, while another job had it. */
export async function performDeferred(delivery: Delivery, runId?: string): Promise<void> {
  if (delivery.signal?.aborted || !delivery.workspace) return;
  for (const request of await delivery.ledger.takeDeferred<Request>((one) => (runId ?? one.runId) === one.runId)) {
    const error = await attempt(delivery, request.runId, () => perform(delivery, request));
    // More may have come meanwhile.
    if (!error) await performDeferred(delivery, request.runId);
  }
}

/** Has a run go on in this job, and keeps its thread told. */
export async function walk(
  delivery: Delivery,
  runId: string,
  work: () => Promise<ExecutionResult>,
): Promise<ExecutionResult> {
  const { runs, ledger, workspace, shareNewRuns, onWarning } = delivery;
  const status = new StatusComment(delivery, runId);
  const show = async (): Promise<void> => status.show(await runs.report(runId, { values: false }));
  const warn = (error: unknown): void => onWarning?.(messageOf(error));
  const ended = new AbortController();
  const watching = (async (): Promise<void> => {
    while (await sleep(LOOK_EVERY, true, { signal: ended.signal }).catch(() => false)) {
      await show().catch(warn);
      const isCancel = (request: Request): boolean => request.runId === runId && request.kind === "cancel";
      const cancels = workspace ? await ledger.takeDeferred(isCancel).catch(() => []) : [];
      if (cancels.length > 0) await runs.cancel(runId).catch(warn);
    }
  })();
  const result = await work().finally(() => {
    ended.abort();
    return watching;
  });
  await show().catch(warn);
  // Its branch is free again for the next event's run.
  if (shareNewRuns && result.status === "completed") await workspace?.removeWorktree(runId).catch(warn);
  return result;
}

function apply({ runs, workspace, shareNewRuns, event }: Delivery, request: Request): Promise<ExecutionResult> {
  const { runId, takeOver } = request;
  const options = { share: workspace !== undefined, takeOver };
  const notes = shareNewRuns ? { [WOKEN_BY]: { event: event.key } } : undefined;
  switch (request.kind) {
    case "cancel":
      return runs.cancel(runId, options);
    case "resume":
      return runs.resume(runId, { ...options, ...request.options, notes });
    case "look":
      return runs.resume(runId, { ...options, notes, precondition: requireStatus("paused") });
    case "rerun":
      return runs.resume(runId, { ...options, notes, precondition: requireStatus("failed", "interrupted") });
    case "answer": {
      const { answer, written } = request;
      return runs.answer(runId, {
        ...options,
        ...answer,
        precondition: (report) => requireAskedBefore(report, answer.step, written),
      });
    }
  }
}

/** Another job may have gone on with a run since it was listed. If it failed there, that is for a person. */
function requireStatus(...wanted: string[]): (report: RunReport) => void {
  return ({ runId, status }) => {
    if (!wanted.includes(status)) throw new CatalystError(`Run ${runId} is ${status} by now.`, "NotWaiting");
  };
}

function refuseAlways(): never {
  throw new CatalystError("It was only asked whether the run is free.", "NotWaiting");
}

/** Two people may approve one draft at once, and the second must not approve the next one unseen. */
function requireAskedBefore({ steps }: RunReport, path: string, written: string | undefined): void {
  const step = steps.find((other) => other.path === path);
  const asked = Math.max(step?.attempts.at(-1)?.startTime ?? 0, step?.answers.at(-1)?.at ?? 0);
  // GitHub gives whole seconds.
  if (Date.parse(written ?? "") + 1000 > asked) return;
  throw new CatalystError(`The comment is older than the question at "${path}".`, "NotWaiting");
}

/** Whether the holder of a claim is known to be gone. Only GitHub can tell, and only of its own jobs. */
async function hasEnded({ event, github }: Delivery, holder: string): Promise<boolean> {
  const [, id] = /^workflow run (\d+)$/.exec(holder) ?? [];
  if (id === undefined) return false;
  if (id === event.job.id) return event.job.attempt > 1;
  const { api, path } = await github.repository();
  const job = await api.get<{ status: string }>(`${path}/actions/runs/${id}`).catch(() => undefined);
  return job?.status === "completed";
}
