import {
  type ActionClass,
  type ActionContext,
  CatalystError,
  type PlaybookActionResult,
  type RunStore,
} from "@catalyst/definition";
import { checkGates, describeGates } from "../gates/check.js";
import { isFinished, isNote, replay, stepOf } from "../state/state.js";

interface GatesConfig {
  step: string;
  run?: string;
  automaticOnly?: boolean;
}

/** The gates read the playbook, variables and evidence from the journal, never from a file that an agent could edit. */
export function guidedGates(store: RunStore): ActionClass {
  return class {
    async execute(
      { step, run: other, automaticOnly }: GatesConfig,
      { runId, root }: ActionContext,
    ): Promise<PlaybookActionResult> {
      const run = replay([...(await store.read(other ?? runId)).events()].filter(isNote));
      if (!run)
        throw new CatalystError(
          `Run ${other ?? runId} is not a guided run.`,
          "NotGuided",
          'Start one with "catalyst guide".',
        );
      const gated = stepOf(run, step);
      // A step that was skipped has nothing to show.
      const results = isFinished(run, step) ? [] : await checkGates(run, gated, root);
      const open = results.filter(({ status }) => status === "fail" || (status === "confirm" && !automaticOnly));
      return open.length === 0 ? { value: true } : { error: new CatalystError(describeGates(open), "StepNotDone") };
    }
  };
}
