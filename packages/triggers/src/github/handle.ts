import type { ExecutionResult } from "@catalyst/definition";
import type { TriggerServices } from "../services.js";
import { answerByComment } from "./answer.js";
import type { Delivery, Refusal } from "./delivery.js";
import type { GitHubEvent } from "./event.js";
import type { GitHub } from "./github.js";
import { resumeWaiting } from "./resume.js";
import { findMatches, startMatches } from "./start.js";
import { isOurOwn } from "./trust.js";

const EXPECTED = [
  "NotAllowed",
  "ForkNotAllowed",
  "EventSeen",
  "RunClaimed",
  "RunLocked",
  "RunEnded",
  "NotWaiting",
  "AmbiguousAnswer",
  "InvalidChoice",
];

export interface EventOutcome {
  runs: ExecutionResult[];
  refused: Refusal[];
  /** Whether a step of ours caused the event, which then starts nothing. */
  own: boolean;
}

/** Takes a comment's answer or wakes the runs that wait for the event, and starts the playbooks that it triggers. */
export async function handleGitHubEvent(
  event: GitHubEvent,
  github: GitHub,
  services: TriggerServices,
): Promise<EventOutcome> {
  const delivery: Delivery = { ...services, event, github, results: [], refused: [] };
  const own = await isOurOwn(event, github);
  const { word, rest = "" } = event.command ?? {};
  const answers = word === "approve" || word === "reject";
  // Read before any run goes on, since its steps may change the checkout.
  const matches = own || answers ? [] : await findMatches(delivery);
  if (!answers) await resumeWaiting(delivery);
  else if (!own && event.text("action") === "created") await answerByComment(delivery, word, rest);
  await startMatches(delivery, matches);
  return { runs: delivery.results, refused: delivery.refused, own };
}

/** Whether a refusal is a trigger working as it should, and no fault. */
export function isExpected({ code }: Refusal): boolean {
  return EXPECTED.includes(code);
}
