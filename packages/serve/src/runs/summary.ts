import { type PlaybookState, type RunSummary, type RunWait, textOf } from "@catalyst/definition";
import { needsPerson } from "@catalyst/definition/kit";

const WAITS_KEPT = 5;
const LONGEST_MESSAGE = 300;
const LONGEST_INPUT = 200;
const LONGEST_INPUTS = 1000;

export function summaryOf(state: PlaybookState): RunSummary {
  const { runId, playbookName, status, startTime, endTime, currentStepName, waiting = [], error, labels } = state;
  const inputs = Object.entries(state.inputs ?? {}).map(
    ([name, value]) => `${name}=${textOf(value).slice(0, LONGEST_INPUT)}`,
  );
  const waits = [...waiting.filter(needsPerson), ...waiting.filter((wait) => !needsPerson(wait))];
  const brief = (wait: RunWait): RunWait => ({ ...wait, message: wait.message.slice(0, LONGEST_MESSAGE) });
  // A part of a text keeps the whole of it in memory, and a copy does not.
  return structuredClone({
    ...{ runId, playbookName, status, startTime, endTime, currentStepName, labels, spending: state.spending },
    inputs: inputs.join(", ").replace(/\s+/g, " ").slice(0, LONGEST_INPUTS),
    waiting: waits.length > 0 ? waits.slice(0, WAITS_KEPT).map(brief) : undefined,
    error: error && { code: error.code, message: error.message.slice(0, LONGEST_MESSAGE) },
  });
}

/** All that a search looks through, in lower case. */
export function searchTextOf({ runId, playbookName, inputs, labels = {}, waiting = [], error }: RunSummary): string {
  const asked = waiting.map(({ message }) => message);
  return [runId, playbookName, inputs, ...Object.values(labels), ...asked, error?.code, error?.message]
    .join(" ")
    .replace(/\s+/g, " ")
    .toLowerCase();
}

export function hasEnded({ status }: Pick<RunSummary, "status">): boolean {
  return status === "completed" || status === "cancelled";
}

export function isQueued({ status, waiting }: Pick<RunSummary, "status" | "waiting">): boolean {
  return status === "paused" && waiting?.[0]?.kind === "queued";
}
