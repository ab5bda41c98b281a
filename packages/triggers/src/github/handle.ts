import type { ExecutionResult } from "@catalyst/definition";
import type { TriggerServices } from "../services.js";
import { answerByComment } from "./answer.js";
import { obeyComment } from "./commands.js";
import type { Delivery, Refusal } from "./delivery.js";
import type { GitHubEvent } from "./event.js";
import type { GitHub } from "./github.js";
import { resumeStopped, resumeWaiting } from "./resume.js";
import { findMatches, startMatches } from "./start.js";
import { isOurOwn } from "./trust.js";
import { performDeferred } from "./walk.js";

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

/** Takes a comment's answer or command, wakes the runs that wait for the event, and starts the playbooks that it triggers. */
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
  // A project may have a command of its own by one of these names.
  const isTaken = matches.some(({ trigger }) => trigger.args?.command !== undefined);
  const steers = (word === "resume" || word === "cancel") && !isTaken;
  const isNew = !own && ["created", "submitted"].includes(event.text("action") ?? "");

  if (event.job.attempt > 1) await resumeStopped(delivery);
  if (answers && isNew) await answerByComment(delivery, word, rest);
  else if (steers && isNew) await obeyComment(delivery, word, rest);
  await resumeWaiting(delivery);
  await startMatches(delivery, matches);
  for (const { runId } of event.sweeps ? [{ runId: undefined }] : [...delivery.results])
    await performDeferred(delivery, runId);
  return { runs: delivery.results, refused: delivery.refused, own };
}

/** Whether a refusal is a trigger working as it should, and no fault. */
export function isExpected({ code }: Refusal): boolean {
  return EXPECTED.includes(code);
}
