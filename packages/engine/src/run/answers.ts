import {
  type Answer,
  CatalystError,
  type Host,
  type OpenWait,
  type WaitOption,
  type WaitRequest,
} from "@catalyst/definition";
import { didYouMean } from "@catalyst/definition/kit";
import type { Codec } from "../journal/codec.js";
import type { History, OpenWaitRecord } from "../journal/history.js";
import { findStep } from "./find-step.js";

/** Whether the wait ends by an answer, and not by time or by another look. */
export function isAnswerable({ kind, poll }: WaitRequest): boolean {
  return !poll && kind !== "timer";
}

/** The wait that an answer is for. */
export function findWait(
  history: History,
  codec: Codec,
  step: string | undefined,
): OpenWaitRecord & { shown: OpenWait } {
  const all = history.openWaits();
  const requestOf = ({ wait }: OpenWaitRecord): WaitRequest => codec.display<WaitRequest>(wait.request);
  // A whole path settles it, with no look at the thousands of others that there may be.
  const named = all.filter((entry) => entry.record.path === step && isAnswerable(requestOf(entry)));
  const open = (named.length > 0 ? named : all).map((entry) => ({
    ...entry,
    shown: { ...requestOf(entry), step: entry.record.path },
  }));
  const answerable = open.filter(({ shown }) => isAnswerable(shown));
  const [first] = answerable;
  if (!first) {
    const other = open[0] ? ` It waits at "${open[0].shown.step}": ${open[0].shown.message}` : "";
    throw new CatalystError(
      `The run is not waiting for an answer.${other}`,
      "NotWaiting",
      'See "catalyst status", or go on with "catalyst resume".',
    );
  }
  if (step === undefined && answerable.length === 1) return first;
  const record = findStep(
    step,
    answerable.map((entry) => entry.record),
    "waiting for an answer",
  );
  return answerable.find((entry) => entry.record === record) ?? first;
}

/** The answer as it is recorded, or `due` for one that is too late. Throws if the wait does not take it. */
export function checkedAnswer(
  wait: OpenWait,
  { decision, choices: given = [], comment, by }: Answer,
  host: Host,
): Answer | "due" {
  const keys = wait.options?.map(({ key }) => key) ?? [];
  const refuse = (message: string, guidance = `Add --choice with one of ${keys.join(", ")}.`): CatalystError =>
    new CatalystError(message, "InvalidChoice", guidance);
  const answer: Answer = { decision, by: by ?? host.user(), ...(comment ? { comment } : {}) };
  if (decision === "reject") {
    if (wait.kind !== "outcome-unknown") return answer;
    throw refuse(
      `The step "${wait.step}" cannot be rejected.`,
      `Resume with --retry ${wait.step} or --skip ${wait.step}.`,
    );
  }
  if (wait.expires && wait.until !== undefined && wait.until <= host.now()) return "due";

  const known = keys.length > 0 ? keys : ["continue"];
  const choices = [...new Set(given)].map((choice) => {
    const key =
      known.find((other) => other === choice) ??
      known.find((other) => other.toLowerCase() === choice.toLowerCase()) ??
      keyOfLabel(wait, choice);
    if (key !== undefined) return key;
    throw refuse(
      `"${choice}" is not a choice of "${wait.step}".`,
      didYouMean(choice, known, `The choices are ${known.join(", ")}.`),
    );
  });
  if (choices.length > 1 && !wait.multiSelect) throw refuse(`"${wait.step}" takes one choice, not ${choices.length}.`);
  if (choices.length > 0) return { ...answer, choices };
  if (keys.length > 0 && !wait.default) throw refuse(`"${wait.step}" has no default choice.`);
  return answer;
}

/** The key of the one option that people see as this text. */
function keyOfLabel({ options = [] }: OpenWait, text: string): string | undefined {
  const wanted = text.trim().toLowerCase();
  const shownAs = ({ label = "" }: WaitOption): string[] =>
    [label, label.replace("&", "")].map((one) => one.trim().toLowerCase());
  const matches = options.filter((option) => shownAs(option).includes(wanted));
  return matches.length === 1 ? matches[0]?.key : undefined;
}
