import type { PlaybookState, Runs } from "@catalyst/definition";
import { dueTime } from "@catalyst/definition/kit";

type Waiting = Pick<PlaybookState, "status" | "waiting">;

/** Whether a run's wait is over, or worth another look. */
export function isDue(run: Waiting): boolean {
  return (dueTime(run) ?? Number.POSITIVE_INFINITY) <= Date.now();
}

/** The runs that are due, oldest first. */
export async function dueRuns(runs: Pick<Runs, "list">): Promise<PlaybookState[]> {
  return (await runs.list()).filter(isDue).reverse();
}
