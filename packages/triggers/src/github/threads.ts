import type { RunReport } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import type { Delivery } from "./delivery.js";

/** Whether the run began in the event's issue or pull request, or opened it. */
export function belongsHere({ labels, steps }: RunReport, { event: { thread }, github }: Delivery): boolean {
  const opened = steps.some(
    ({ action, value }) => github.opensThread(action) && isRecord(value) && value.number === thread,
  );
  return thread !== undefined && (opened || labels.thread === String(thread));
}

/** The issue or pull request that a run began in. */
export function threadOf({ labels }: RunReport): number | undefined {
  return Number(labels.thread) || undefined;
}

/** Whether a word has the form of a run's id, and so is no remark. */
export function looksLikeRunId(word: string): boolean {
  return /^(\S+-[0-9a-f]{12}|\d{8}-\d{6}-\d{3})$/.test(word);
}
