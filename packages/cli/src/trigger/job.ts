import { type Repository, withMarker } from "@catalyst/actions-github/internal";
import { isCatalystError } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import type { ExecutionResult } from "@catalyst/engine";
import type { Catalyst } from "../catalyst.js";
import { formatError } from "../terminal/format.js";
import { stderr } from "../terminal/io.js";
import type { Terminal } from "../terminal/terminal.js";
import type { GitHubEvent } from "./event.js";
import type { Ledger } from "./ledger.js";

export interface Refusal {
  /** The playbook or the run. */
  subject: string;
  by: string | null;
  code: string;
  message: string;
}

/** The handling of one event. */
export interface Job {
  catalyst: Catalyst;
  event: GitHubEvent;
  ledger: Ledger;
  terminal: Terminal;
  /** Whether new runs get worktrees. */
  inGit: boolean;
  repository(): Promise<Repository>;
  runs: ExecutionResult[];
  refused: Refusal[];
}

/** Refusals that are `trigger` working as it should. */
export const EXPECTED = [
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

/** One run that is refused keeps no other from going on. Gives the refusal, if there was one. */
export async function attempt(
  job: Job,
  subject: string,
  work: () => Promise<ExecutionResult>,
): Promise<Refusal | undefined> {
  if (job.terminal.interrupted) return undefined;
  try {
    const began = Date.now();
    const result = await work();
    job.runs.push(result);
    if (result.status === "paused") await announce(job, result.runId, began);
    return undefined;
  } catch (error) {
    if (!isCatalystError(error)) throw error;
    const refusal = { subject, by: job.event.text("sender.login") ?? null, code: error.code, message: error.message };
    stderr.line(`${subject}: ${formatError(error, stderr.colors)}`);
    job.refused.push(refusal);
    if (error.code.endsWith("NotAllowed"))
      await job.ledger.recordRefusal({ event: job.event.name, thread: job.event.thread, ...refusal });
    return refusal;
  }
}

/** Comments where the event happened. A comment that fails changes nothing about the run. */
export async function say(job: Job, text: string, thread = job.event.thread): Promise<void> {
  if (thread === undefined) return;
  try {
    const { api, path } = await job.repository();
    await api.write("POST", `${path}/issues/${thread}/comments`, { body: withMarker(text, job.event.key) });
  } catch (error) {
    stderr.line(`The comment on #${thread} was not made: ${messageOf(error)}`);
  }
}

/** Nobody reads a job's log, so a new question goes where people are. */
async function announce(job: Job, runId: string, since: number): Promise<void> {
  const { waits, steps, labels } = await job.catalyst.report(runId, { values: false });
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
    await say(
      job,
      texts.join("\n\n---\n\n").slice(0, 60_000),
      job.event.thread ?? (Number(labels.thread) || undefined),
    );
}
