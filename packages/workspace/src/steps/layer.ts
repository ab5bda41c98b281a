import { type ActionRegistry, CatalystError, type Host, type Runs, wrapRuns } from "@catalyst/definition";
import { RESTORE } from "../notes/notes.js";

/** Gives `runs` the option `restore`. Its engine must have the workspace's interceptors. */
export function withRestore(runs: Runs, host: Host, actions: () => ActionRegistry): Runs {
  return wrapRuns(runs, {
    async resume(runId, { restore, ...options } = {}) {
      if (!restore) return runs.resume(runId, options);
      if (options.from === undefined)
        throw new CatalystError(
          "There is no step to restore the files for.",
          "InvalidOption",
          "Give --from STEP with --restore.",
        );
      const { planRestore } = await import("./restore.js");
      const plan = await planRestore(host, actions(), await runs.report(runId, { values: false }), options.from);
      return runs.resume(runId, { ...options, notes: { ...options.notes, [RESTORE]: plan } });
    },
  });
}
