import type { PlaybookState, Runs, RunWatch } from "@catalyst/definition";

const LIST_EVERY = 1000;
/** Listing takes up at most one part in so many of the time. */
const IDLE_FACTOR = 10;

/** A watch for a host that can only list its runs, as Temporal does. */
export function pollingWatch(runs: Pick<Runs, "list">, archived: number): RunWatch<PlaybookState> {
  let versions = new Map<string, string>();
  let nextList = 0;
  return {
    async next() {
      const began = Date.now();
      if (began < nextList) return { changed: [], removed: [], more: false };
      const states = await runs.list({ archived }).finally(() => {
        nextList = began + Math.max(LIST_EVERY, IDLE_FACTOR * (Date.now() - began));
      });
      const before = versions;
      versions = new Map(states.map((run) => [run.runId, `${run.status} ${run.endTime} ${run.currentStepName}`]));
      return {
        changed: states.filter(({ runId }) => before.get(runId) !== versions.get(runId)),
        removed: [...before.keys()].filter((runId) => !versions.has(runId)),
        more: false,
      };
    },
    close() {},
  };
}
