import { setTimeout as sleep } from "node:timers/promises";
import type { Context, Info } from "@temporalio/activity";
import { type Client, WorkflowNotFoundError } from "@temporalio/client";
import { BEAT } from "./receipts.js";

/** Temporal's PENDING_ACTIVITY_STATE_CANCEL_REQUESTED. */
const CANCEL_REQUESTED = 3;

/** Runs `work` with a signal that aborts when its activity is to stop. */
export type Cancellable = <T>(context: Context, work: (signal: AbortSignal) => Promise<T>) => Promise<T>;

/**
 * Temporal also cancels an activity whose heartbeat was lost, and tries it again. Such an effect goes on, and the next
 * try waits for its receipt. No cancel reaches it from then on, so it asks for one, until `stopped` ends the worker.
 */
export function cancellable(client: Client, stopped: AbortSignal): Cancellable {
  const isWanted = async ({ workflowExecution, activityId }: Info): Promise<boolean> => {
    const handle = client.workflow.getHandle(workflowExecution?.workflowId ?? "", workflowExecution?.runId);
    try {
      const { status, raw } = await client.withDeadline(Date.now() + 5 * BEAT, () => handle.describe());
      const activity = raw.pendingActivities?.find((one) => one.activityId === activityId);
      return status.name === "RUNNING" && activity !== undefined && activity.state !== CANCEL_REQUESTED;
    } catch (error) {
      return !(error instanceof WorkflowNotFoundError);
    }
  };

  return async (context, work) => {
    const stop = new AbortController();
    let hasEnded = false;
    const watch = async (): Promise<void> => {
      const { timedOut, notFound, cancelRequested } = context.cancellationDetails ?? {};
      const isCutOff = (timedOut || notFound) && !cancelRequested;
      while (isCutOff && !hasEnded && !stopped.aborted && (await isWanted(context.info))) await sleep(BEAT);
      if (!hasEnded) stop.abort();
    };
    context.cancelled.catch(watch);
    try {
      return await work(stop.signal);
    } finally {
      hasEnded = true;
    }
  };
}
