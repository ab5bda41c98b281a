import { ActivityCancellationType, proxyActivities } from "@temporalio/workflow";
import { errorOf } from "../protocol.js";
import type { Activities, Answered } from "../worker/activities.js";

/** Temporal may try any of these again. `perform` then reads a receipt, and the rest are safe to repeat. */
export function activitiesOn(taskQueue?: string, activityId?: string): Activities {
  return proxyActivities<Activities>({
    taskQueue,
    activityId,
    // An effect has no time limit but its step's, so a lost worker is known by its heartbeat alone.
    startToCloseTimeout: "365 days",
    heartbeatTimeout: "10s",
    retry: { initialInterval: "200ms", maximumInterval: "10s" },
    cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
    allowEagerDispatch: false,
  });
}

export async function answerOf<T>(asked: Promise<Answered<T>>): Promise<T> {
  const answered = await asked;
  if ("refusal" in answered) throw errorOf(answered.refusal);
  return answered.value;
}
