import { CatalystError, type Host, type Runs, wrapRuns } from "@catalyst/definition";
import { RESTORE } from "./notes/notes.js";

/** Gives `runs` the option `restore`, and has a cancel put back the files that a gate had swapped. Its engine must have the workspace's interceptors. */
export function withRestore(runs: Runs, host: Host): Runs {
  return wrapRuns(runs, {
    async cancel(runId, options) {
      const result = await runs.cancel(runId, options);
      // A run with nothing to clean up is cancelled without a walk, so no hook has done this.
      await (await import("./gates/hooks.js")).mendFoldersOf(host, await runs.report(runId, { values: false }));
      return result;
    },
    async resume(runId, { restore, ...options } = {}) {
      if (!restore) return runs.resume(runId, options);
      if (options.from === undefined)
        throw new CatalystError(
          "There is no step to restore the files for.",
          "InvalidOption",
          "Give --from STEP with --restore.",
        );
      const { planRestore } = await import("./steps/restore.js");
      const plan = await planRestore(host, await runs.report(runId, { values: false }), options.from);
      return runs.resume(runId, { ...options, notes: { ...options.notes, [RESTORE]: plan } });
    },
  });
}
