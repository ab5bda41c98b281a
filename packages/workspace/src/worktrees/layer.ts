import { type Host, type Runs, wrapRuns } from "@catalyst/definition";

/** Gives `runs` the option `worktree`. Git and its code load only for a run that asks. */
export function withWorktrees(runs: Runs, host: Host): Runs {
  return wrapRuns(runs, {
    async run(playbook, inputs, { worktree, ...options } = {}) {
      if (!worktree) return runs.run(playbook, inputs, options);
      const { startInWorktree } = await import("./start.js");
      return startInWorktree(host, options, (place) => runs.run(playbook, inputs, { ...options, ...place }));
    },
  });
}
