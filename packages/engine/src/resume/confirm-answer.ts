import { type Answer, CatalystError, type StoredRun } from "@catalyst/definition";
import type { RunEvent } from "../journal/events.js";

/** Throws unless the journal has this very answer to the wait, which another may have got to first. */
export function confirmAnswer(stored: StoredRun, { wait, answer }: { wait: number; answer: Answer | "due" }): void {
  let count = 0;
  let opened: { path: string; slot: string } | undefined;
  for (const event of stored.events() as Iterable<RunEvent>) {
    if (++count === wait && event.type === "wait") opened = event;
    else if (
      (event.type === "answer" || event.type === "wait") &&
      event.path === opened?.path &&
      event.slot === opened.slot
    ) {
      if (event.type === "wait") break;
      const recorded = event.answer as Answer | "due";
      if (isSame(recorded, answer)) return;
      throw new CatalystError(
        `This answer was not taken: "${event.path}" ${endOf(recorded)}.`,
        "AlreadyAnswered",
        'See "catalyst status".',
      );
    }
  }
  throw new CatalystError(
    `This answer was not taken: "${opened?.path}" no longer waits.`,
    "NotWaiting",
    'See "catalyst status".',
  );
}

function isSame(recorded: Answer | "due", given: Answer | "due"): boolean {
  if (recorded === "due" || given === "due") return recorded === given;
  // A comment that holds a secret is on record as a reference.
  const comment = typeof recorded.comment === "object" ? given.comment : recorded.comment;
  const fields = ({ decision, choices, by }: Answer): string => JSON.stringify([decision, choices, by]);
  return fields(recorded) === fields(given) && comment === given.comment;
}

function endOf(answer: Answer | "due"): string {
  if (answer === "due") return "ran out of time first";
  const choices = answer.choices ? ` with ${answer.choices.join(", ")}` : "";
  return `was ${answer.decision === "approve" ? "approved" : "rejected"}${choices}${answer.by ? ` by ${answer.by}` : ""} first`;
}
