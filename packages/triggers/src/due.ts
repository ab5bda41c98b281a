import type { PlaybookState, Runs } from "@catalyst/definition";

/** Whether a run's wait is over, or worth another look. A suspended step and a spent budget are for a person. */
export function isDue({ status, waiting = [] }: Pick<PlaybookState, "status" | "waiting">): boolean {
  const ripe = waiting.some(({ until, poll, kind }) =>
    until === undefined ? poll && kind !== "budget" : Date.parse(until) <= Date.now(),
  );
  return status === "paused" && ripe && !waiting.some(({ kind }) => kind === "suspended");
}

/** The runs that are due, oldest first. */
export async function dueRuns(runs: Pick<Runs, "list">): Promise<PlaybookState[]> {
  return (await runs.list()).filter(isDue).reverse();
}
