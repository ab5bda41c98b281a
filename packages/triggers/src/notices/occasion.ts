import { createHash } from "node:crypto";
import type { ExecutionResult, RunReport } from "@catalyst/definition";
import { commandsFor, needsPerson, shellWord } from "@catalyst/definition/kit";

export const REASONS = ["waiting", "failed", "interrupted", "completed"] as const;
export type Reason = (typeof REASONS)[number];

/** The input `event` of the playbook that sends a notice. A start that was refused has a null `runId`. */
export interface NoticeEvent extends Omit<ExecutionResult, "runId"> {
  runId: string | null;
  reason: Reason;
  playbook: string;
  /** The run's page, if a server has run in the project. */
  url: string | null;
  /** What would move the run on. */
  commands: string[];
}

const MOST_COMMANDS = 20;

export function reasonOf({ status, waiting }: ExecutionResult): Reason | undefined {
  if (status === "running" || status === "cancelled") return undefined;
  return status === "paused" ? (waiting.some(needsPerson) ? "waiting" : undefined) : status;
}

/** One key for each open question. It is the same until that step asks again. */
export function questionsOf({ runId, startTime, waiting, steps }: RunReport): string[] {
  const byPath = new Map(steps.map((step) => [step.path, step]));
  return waiting.filter(needsPerson).map(({ step, kind }) => {
    const { attempts = [], answers = [] } = byPath.get(step) ?? {};
    return keyOf([runId, startTime, step, kind, attempts.at(-1)?.startTime, answers.length]);
  });
}

/** The key of the way that the run last stopped. A run that was killed has no end, and goes by how far it came. */
export function stopOf({ runId, startTime, status, endTime, steps }: RunReport): string {
  return keyOf([
    runId,
    startTime,
    status,
    endTime ?? steps.reduce((sum, { attempts }) => sum + 1 + attempts.length, 0),
  ]);
}

export function keyOf(parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 16);
}

export function eventOf(report: RunReport, reason: Reason, server: string | undefined): NoticeEvent {
  const { runId, status, outputs, error, waiting, failures = [], handlerEffects, secretInputs } = report;
  const commands =
    reason === "waiting"
      ? waiting.filter(needsPerson).flatMap((wait) => commandsFor(wait, runId))
      : [`catalyst ${reason === "completed" ? "status" : handlerEffects ? "rerun" : "resume"} ${shellWord(runId)}`];
  return {
    ...{ runId, status, outputs, error, waiting, failures, handlerEffects, secretInputs },
    reason,
    playbook: report.playbookName,
    url: server === undefined ? null : `${server}#run/${encodeURIComponent(runId)}`,
    commands: commands.slice(0, MOST_COMMANDS),
  };
}
