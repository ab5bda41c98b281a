import { type Answer, CatalystError, isCatalystError, type PlaybookState, type Spending } from "@catalyst/definition";
import type { ExecutionResult } from "@catalyst/engine";
import type { Catalyst } from "../catalyst.js";
import { type ShareFlags, withRun } from "../git/with-run.js";
import { givenInputs, type InputFlags } from "../project/inputs.js";
import { openProject } from "../project/open.js";
import { formatError } from "../terminal/format.js";
import { stderr, stdout } from "../terminal/io.js";
import { type SessionFlags, Terminal } from "../terminal/terminal.js";

interface ContinueFlags extends SessionFlags, InputFlags, ShareFlags {
  keep?: boolean;
}

export interface ResumeFlags extends ContinueFlags {
  retry?: string[];
  skip?: string[];
  from?: string;
  due?: boolean;
  budget?: Spending;
}

export interface AnswerFlags extends ContinueFlags {
  choice?: string[];
  comment?: string;
}

export async function resume(given: string | undefined, flags: ResumeFlags): Promise<number> {
  const catalyst = await openProject(flags);
  const { retry, skip, from, keep, budget } = flags;
  if (flags.due) return resumeDue(catalyst, given, flags);
  const runId = given ?? (await newestUnfinished(catalyst));
  const inputs = await givenInputs(flags);
  return new Terminal(catalyst, flags).session((options) =>
    withRun(catalyst, runId, flags, () =>
      catalyst.resume(runId, { ...options, retry, skip, from, keep, budget, inputs }),
    ),
  );
}

export async function answer(
  decision: Answer["decision"],
  runId: string,
  step: string | undefined,
  flags: AnswerFlags,
): Promise<number> {
  const catalyst = await openProject(flags);
  const { choice: choices, comment, keep } = flags;
  const inputs = await givenInputs(flags);
  return new Terminal(catalyst, flags).session((options) =>
    withRun(catalyst, runId, flags, () =>
      catalyst.answer(runId, { ...options, decision, step, choices, comment, keep, inputs }),
    ),
  );
}

export async function cancel(runId: string, flags: ContinueFlags): Promise<number> {
  const catalyst = await openProject(flags);
  const inputs = await givenInputs(flags);
  const terminal = new Terminal(catalyst, flags);
  const result = await terminal.walk((options) =>
    withRun(catalyst, runId, flags, () => catalyst.cancel(runId, { ...options, inputs })),
  );
  if (flags.json) stdout.json(result);
  return result.status === "cancelled" ? 0 : (terminal.interrupted ?? 1);
}

async function newestUnfinished(catalyst: Catalyst): Promise<string> {
  const runs = await catalyst.runs();
  for (const { runId, status } of runs) {
    if (!["completed", "cancelled", "running"].includes(status) && !(await catalyst.store.holder(runId))) return runId;
  }
  const held = runs.find(({ status }) => status === "running");
  const message = held
    ? `There is no run to resume: run ${held.runId} is still running.`
    : "There is no run to resume.";
  throw new CatalystError(message, held ? "RunLocked" : "RunNotFound", 'See "catalyst runs".');
}

/** One run that is refused or fails does not keep the others waiting. */
async function resumeDue(catalyst: Catalyst, only: string | undefined, flags: ResumeFlags): Promise<number> {
  const due = (await catalyst.runs())
    .filter((state) => isDue(state) && (only ?? state.runId) === state.runId)
    .reverse();
  const terminal = new Terminal(catalyst, flags);
  const runs: ExecutionResult[] = [];
  for (const { runId, status, waiting = [] } of due) {
    if (terminal.interrupted) break;
    try {
      runs.push(await terminal.walk((options) => withRun(catalyst, runId, {}, () => catalyst.resume(runId, options))));
    } catch (error) {
      if (!isCatalystError(error)) throw error;
      if (error.code === "RunLocked" || error.code === "RunClaimed") continue;
      stderr.line(`Run ${runId}: ${formatError(error, stderr.colors)}`);
      runs.push({ runId, status, outputs: {}, error: { ...error.toJSON(), step: null }, waiting });
    }
  }
  if (flags.json) stdout.json({ runs });
  else if (due.length === 0 && !flags.quiet) stdout.line("No run is due.");
  return terminal.interrupted ?? (runs.some(({ error }) => error) ? 1 : 0);
}

/** A suspended step and a spent budget are for a person to take up. */
export function isDue({ status, waiting = [] }: PlaybookState): boolean {
  const ripe = waiting.some(({ until, poll, kind }) =>
    until === undefined ? poll && kind !== "budget" : Date.parse(until) <= Date.now(),
  );
  return status === "paused" && ripe && !waiting.some(({ kind }) => kind === "suspended");
}
