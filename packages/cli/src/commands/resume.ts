import {
  type Answer,
  CatalystError,
  type ExecutionResult,
  isCatalystError,
  NOTICE_LABEL,
  type Spending,
} from "@catalyst/definition";
import type { Catalyst } from "../compose/catalyst.js";
import { formatError } from "../terminal/format.js";
import { stderr, stdout } from "../terminal/io.js";
import { type SessionFlags, Terminal } from "../terminal/terminal.js";
import { givenInputs, type InputFlags } from "./inputs.js";
import { type HostFlags, openProject } from "./open.js";

interface ContinueFlags extends SessionFlags, InputFlags, HostFlags {
  share?: boolean;
  takeOver?: boolean;
  keep?: boolean;
}

export interface ResumeFlags extends ContinueFlags {
  retry?: string[];
  skip?: string[];
  from?: string;
  restore?: boolean;
  due?: boolean;
  budget?: Spending;
}

export interface AnswerFlags extends ContinueFlags {
  choice?: string[];
  comment?: string;
}

export async function resume(given: string | undefined, flags: ResumeFlags): Promise<number> {
  const catalyst = await openProject(flags);
  const { retry, skip, from, restore, keep, budget, share, takeOver } = flags;
  if (flags.due) return resumeDue(catalyst, given, flags);
  const runId = given ?? (await newestUnfinished(catalyst));
  const inputs = await givenInputs(flags);
  const terminal = new Terminal(catalyst, flags);
  return terminal.finish(
    await terminal.runs.resume(runId, { retry, skip, from, restore, keep, budget, inputs, share, takeOver }),
  );
}

export async function answer(
  decision: Answer["decision"],
  runId: string,
  step: string | undefined,
  flags: AnswerFlags,
): Promise<number> {
  const catalyst = await openProject(flags);
  const { choice: choices, comment, keep, share, takeOver } = flags;
  const inputs = await givenInputs(flags);
  const terminal = new Terminal(catalyst, flags);
  const result = await terminal.runs.answer(runId, { decision, step, choices, comment, keep, inputs, share, takeOver });
  const code = terminal.finish(result);
  // A gate that fails again has run, so that is no plain refusal. Unless the run is paused, 0 would say that it was taken.
  const refusal = result.waiting.find(({ step: path }) => path === result.error?.step)?.refusal;
  return refusal ? (refusal.code === "GateFailed" ? 3 : 2) : code;
}

export async function cancel(runId: string, flags: ContinueFlags): Promise<number> {
  const catalyst = await openProject(flags);
  const inputs = await givenInputs(flags);
  const terminal = new Terminal(catalyst, flags);
  const result = await terminal.runs.cancel(runId, { inputs, share: flags.share, takeOver: flags.takeOver });
  if (flags.json) stdout.json(result);
  return result.status === "cancelled" ? 0 : (terminal.interrupted ?? 1);
}

async function newestUnfinished(catalyst: Catalyst): Promise<string> {
  const runs = await catalyst.list();
  for (const { runId, status, labels } of runs) {
    if (labels?.[NOTICE_LABEL] !== undefined) continue;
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
  const { dueRuns } = await import("@catalyst/triggers");
  await catalyst.notices?.sweep((message) => stderr.line(message));
  const due = (await dueRuns(catalyst)).filter(({ runId }) => (only ?? runId) === runId);
  const terminal = new Terminal(catalyst, flags);
  const runs: ExecutionResult[] = [];
  for (const { runId, status, waiting = [] } of due) {
    if (terminal.interrupted) break;
    try {
      runs.push(await terminal.runs.resume(runId));
    } catch (error) {
      if (!isCatalystError(error)) throw error;
      if (error.code === "RunLocked" || error.code === "RunClaimed") continue;
      stderr.line(`Run ${runId}: ${formatError(error, stderr.colors)}`);
      runs.push({ runId, status, outputs: {}, error: { ...error.toJSON(), step: null }, waiting, failures: [] });
    }
  }
  if (flags.json) stdout.json({ runs });
  else if (due.length === 0 && !flags.quiet) stdout.line("No run is due.");
  return terminal.interrupted ?? (runs.some(({ error }) => error) ? 1 : 0);
}
