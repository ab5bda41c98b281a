import type { FlowContext, Outcome, StepBlock } from "@catalyst/definition";

/** The first handler that matches an error's code. */
export function handlerFor<T extends StepBlock>(
  code: string,
  handlers: readonly { code?: string; steps: T }[] = [],
): T | undefined {
  return handlers.find(({ code: wanted = "default" }) => [code.toLowerCase(), "default"].includes(wanted.toLowerCase()))
    ?.steps;
}

/** What a handler sees of the outcome before it. */
export function variablesAfter(outcome: Outcome): Record<string, unknown> | undefined {
  if (outcome.status !== "failed") return undefined;
  const { reopen: _, value = null, metadata = {}, ...error } = outcome.error;
  return { $error: { ...error, metadata, value } };
}

/** Runs a `finally` block. A failure in it is reported, and hides no earlier error. */
export async function runFinally(
  block: StepBlock | undefined,
  before: Outcome,
  flow: Pick<FlowContext, "run" | "warn">,
): Promise<Outcome> {
  if (!block) return before;
  const outcome = await flow.run("finally", block, { after: before, always: true, variables: variablesAfter(before) });
  if (outcome.status === "completed") return before;
  if (before.status !== "failed" && before.status !== "cancelled") return outcome;
  if (outcome.status === "failed") flow.warn(`The step "${outcome.error.step}" failed too: ${outcome.error.message}`);
  return before;
}
