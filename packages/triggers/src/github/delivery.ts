import { type CatalystError, type ExecutionResult, isCatalystError } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import type { TriggerServices } from "../services.js";
import type { GitHubEvent } from "./event.js";
import type { GitHub } from "./github.js";

export interface Refusal {
  /** The playbook or the run. */
  subject: string;
  by: string | null;
  code: string;
  message: string;
}

/** The handling of one event: what it is lent, and what has come of it so far. */
export interface Delivery extends TriggerServices {
  event: GitHubEvent;
  github: GitHub;
  results: ExecutionResult[];
  refused: Refusal[];
}

/** One run that is refused keeps no other from going on. Gives the error, if there was one. */
export async function attempt(
  delivery: Delivery,
  subject: string,
  work: () => Promise<ExecutionResult | undefined>,
): Promise<CatalystError | undefined> {
  if (delivery.signal?.aborted) return undefined;
  try {
    const result = await work();
    // A run that goes on twice in one job is listed once, as it ended.
    if (result) delivery.results = [...delivery.results.filter(({ runId }) => runId !== result.runId), result];
    return undefined;
  } catch (error) {
    if (!isCatalystError(error)) throw error;
    const { code, message } = error;
    const refusal = { subject, by: delivery.event.text("sender.login") ?? null, code, message };
    delivery.onRefusal?.(subject, error);
    delivery.refused.push(refusal);
    if (code.endsWith("NotAllowed"))
      await delivery.ledger.recordRefusal({ event: delivery.event.name, thread: delivery.event.thread, ...refusal });
    return error;
  }
}

/** Comments where the event happened. A comment that fails changes nothing about the run. */
export async function comment(delivery: Delivery, text: string): Promise<void> {
  const { thread, key } = delivery.event;
  if (thread === undefined) return;
  try {
    const { api, path } = await delivery.github.repository();
    await api.write("POST", `${path}/issues/${thread}/comments`, { body: delivery.github.withMarker(text, key) });
  } catch (error) {
    delivery.onWarning?.(`The comment on #${thread} was not made: ${messageOf(error)}`);
  }
}
