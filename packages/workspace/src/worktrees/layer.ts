import { type ExecutionOptions, type Host, type Runs, wrapRuns } from "@catalyst/definition";
import type { WorktreeSettings } from "../snapshots/types.js";

/** Gives `runs` the option `worktree`. Git and its code load only for a run that asks. */
export function withWorktrees(runs: Runs, host: Host, settings?: WorktreeSettings): Runs {
  return wrapRuns(runs, {
    async run(playbook, inputs, { worktree, ...options } = {}) {
      const earlier = await placeInEarlierWorktree(runs, options);
      if (!worktree && earlier === undefined) return runs.run(playbook, inputs, options);
      const { startInWorktree } = await import("./start.js");
      return startInWorktree(host, { ...options, earlier, settings }, (place) =>
        runs.run(playbook, inputs, { ...options, ...place }),
      );
    },
  });
}

/** A run that had a worktree is rerun in a new one. With `from` it needs the earlier steps' files, and stays there. */
async function placeInEarlierWorktree(runs: Runs, { rerun }: ExecutionOptions): Promise<string | undefined> {
  if (!rerun || rerun.from !== undefined) return undefined;
  const { cwd = "" } = await runs.report(rerun.runId, { values: false });
  const worktrees = (await import("./worktrees.js")).worktreeOf("");
  return cwd.startsWith(worktrees) ? cwd.slice(worktrees.length).replace(/^[^/]*/, ".") : undefined;
}
