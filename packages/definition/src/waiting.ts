import type { PlaybookState, RunWait } from "./state.js";
import { shellWord } from "./text.js";

/** Whether a wait stays open until somebody acts. */
export function needsPerson({ kind, poll }: Pick<RunWait, "kind" | "poll">): boolean {
  return kind === "suspended" || kind === "budget" || (!poll && kind !== "timer" && kind !== "task");
}

/** The commands that end a wait. */
export function commandsFor({ step: path, kind, choices, poll }: RunWait, runId: string): string[] {
  const [run, step] = [shellWord(runId), shellWord(path)];
  if (kind === "outcome-unknown")
    return [`catalyst resume ${run} --retry ${step}`, `catalyst resume ${run} --skip ${step}`];
  if (kind === "budget") return [`catalyst resume ${run} --budget usd=AMOUNT,tokens=COUNT`];
  if (kind === "timer" || poll) return [`catalyst resume ${run}`];
  if (kind === "task")
    return [`catalyst approve ${run} ${step} --comment NOTE`, `catalyst reject ${run} ${step} --comment WHY`];
  if (kind === "question" && !choices) return [`catalyst approve ${run} ${step} --comment ANSWER`];
  const approvals = choices?.map((key) => `catalyst approve ${run} ${step} --choice ${shellWord(key)}`) ?? [
    `catalyst approve ${run} ${step}`,
  ];
  return kind === "approval" ? [...approvals, `catalyst reject ${run} ${step} --comment TEXT`] : approvals;
}

/** An option's label around its hot key. The sign in `R&D` or `AT&T` marks none. */
export function splitHotKey(label: string): [before: string, key: string, after: string] {
  const found = /(?<![A-Z\d])&(\S)|&([a-z])/u.exec(label);
  if (!found) return [label, "", ""];
  return [label.slice(0, found.index), found[0].slice(1), label.slice(found.index + found[0].length)];
}

/**
 * When a run's wait is over, in milliseconds since 1970. One that polls is worth another look at `nextLook`. Undefined
 * where no time will help: a suspended step and a spent budget are for a person.
 */
export function dueTime(
  { status, waiting = [] }: Pick<PlaybookState, "status" | "waiting">,
  nextLook = 0,
): number | undefined {
  if (status !== "paused" || waiting.some(({ kind }) => kind === "suspended")) return undefined;
  const times = waiting.flatMap(({ until, poll, kind }) =>
    until === undefined ? (poll && kind !== "budget" ? nextLook : []) : Date.parse(until),
  );
  return times.length > 0 ? times.reduce((a, b) => Math.min(a, b)) : undefined;
}
