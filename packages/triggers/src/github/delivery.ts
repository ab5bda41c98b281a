import { type ExecutionResult, isCatalystError } from "@catalyst/definition";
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

/** One run that is refused keeps no other from going on. Gives the refusal, if there was one. */
export async function attempt(
  delivery: Delivery,
  subject: string,
  work: () => Promise<ExecutionResult>,
): Promise<Refusal | undefined> {
  if (delivery.signal?.aborted) return undefined;
  try {
    const began = Date.now();
    const result = await work();
    delivery.results.push(result);
    if (result.status === "paused") await announce(delivery, result.runId, began);
    return undefined;
  } catch (error) {
    if (!isCatalystError(error)) throw error;
    const refusal = {
      subject,
      by: delivery.event.text("sender.login") ?? null,
      code: error.code,
      message: error.message,
    };
    delivery.onRefusal?.(subject, error);
    delivery.refused.push(refusal);
    if (error.code.endsWith("NotAllowed"))
      await delivery.ledger.recordRefusal({ event: delivery.event.name, thread: delivery.event.thread, ...refusal });
    return refusal;
  }
}

/** Comments where the event happened. A comment that fails changes nothing about the run. */
export async function comment(delivery: Delivery, text: string, thread = delivery.event.thread): Promise<void> {
  if (thread === undefined) return;
  try {
    const { api, path } = await delivery.github.repository();
    await api.write("POST", `${path}/issues/${thread}/comments`, {
      body: delivery.github.withMarker(text, delivery.event.key),
    });
  } catch (error) {
    delivery.onWarning?.(`The comment on #${thread} was not made: ${messageOf(error)}`);
  }
}

/** Nobody reads a job's log, so a new question goes where people are. */
async function announce(delivery: Delivery, runId: string, since: number): Promise<void> {
  const { waits, steps, labels } = await delivery.runs.report(runId, { values: false });
  const isNew = (path: string): boolean =>
    (steps.find((step) => step.path === path)?.attempts.at(-1)?.startTime ?? 0) >= since;
  const asked = waits.filter(({ kind, step }) => (kind === "approval" || kind === "question") && isNew(step));
  const texts = asked.map(({ step, message, options }) => {
    const target = waits.length > 1 ? `${runId} ${step}` : runId;
    const approvals = options?.map(({ key }) => `/catalyst approve ${target} --choice ${key}`) ?? [
      `/catalyst approve ${target}`,
    ];
    return `${message.trim()}\n\nAnswer with one of these, followed by your remarks:\n\n\`\`\`\n${[...approvals, `/catalyst reject ${target}`].join("\n")}\n\`\`\``;
  });
  if (texts.length > 0)
    await comment(
      delivery,
      texts.join("\n\n---\n\n").slice(0, 60_000),
      delivery.event.thread ?? (Number(labels.thread) || undefined),
    );
}
