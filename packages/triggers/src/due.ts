import type { PlaybookState, Runs } from "@catalyst/definition";

type Waiting = Pick<PlaybookState, "status" | "waiting">;

/**
 * When a run's wait is over, in milliseconds since 1970. One that polls is worth another look at `nextLook`. Undefined
 * where no time will help: a suspended step and a spent budget are for a person.
 */
export function dueTime({ status, waiting = [] }: Waiting, nextLook = 0): number | undefined {
  if (status !== "paused" || waiting.some(({ kind }) => kind === "suspended")) return undefined;
  const times = waiting.flatMap(({ until, poll, kind }) =>
    until === undefined ? (poll && kind !== "budget" ? nextLook : []) : Date.parse(until),
  );
  return times.length > 0 ? times.reduce((a, b) => Math.min(a, b)) : undefined;
}

/** Whether a run's wait is over, or worth another look. */
export function isDue(run: Waiting): boolean {
  return (dueTime(run) ?? Number.POSITIVE_INFINITY) <= Date.now();
}

/** The runs that are due, oldest first. */
export async function dueRuns(runs: Pick<Runs, "list">): Promise<PlaybookState[]> {
  return (await runs.list()).filter(isDue).reverse();
}
