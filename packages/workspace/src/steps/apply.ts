import { CatalystError, type Outcome, type StepCall } from "@catalyst/definition";
import { shellWord } from "@catalyst/definition/kit";
import { type Application, listed } from "../notes/notes.js";
import type { Checkout } from "../snapshots/checkout.js";
import { inTurn } from "./folder.js";

/** What one worktree changed. */
export interface Change extends Pick<Application, "from" | "to"> {
  path: string;
  partlyMade?: boolean;
}

/**
 * Applies changes to a checkout, in their order: all of them or, at a clash, none. `record` puts the application on record
 * before any file is touched, and again when it is done. Gives the clash, if there is one.
 */
export function applyChanges(
  checkout: Checkout,
  call: StepCall,
  changes: Change[],
  record: (application: Application) => Promise<void>,
): Promise<CatalystError | undefined> {
  return inTurn(checkout, async () => {
    const { tree: from } = await checkout.take(call.runId);
    let to = from;
    for (const change of changes) {
      const merged = await checkout.merge(change.from, to, change.to, change);
      if ("conflicts" in merged) return clash(call, change.path, merged.conflicts);
      to = merged.tree;
    }
    await checkout.keep(call.runId, to);
    await record({ from, to });
    await checkout.putFiles(from, to);
    await record({ from, to, done: true });
    return undefined;
  });
}

/** Merges again, since a person may have edited the files after the crash that cut the application short. */
export function finishApplication(
  checkout: Checkout,
  call: StepCall,
  application: Application | undefined,
  record: (application: Application) => Promise<void>,
): Promise<CatalystError | undefined> {
  if (!application || application.done) return Promise.resolve(undefined);
  const { from, to } = application;
  return applyChanges(checkout, call, [{ path: call.path, from, to, partlyMade: true }], async ({ done }) => {
    if (done) await record({ from, to, done });
  });
}

function clash({ runId }: StepCall, path: string, conflicts: string[]): CatalystError {
  const [run, step] = [runId, path].map(shellWord);
  return new CatalystError(
    `The changes of "${path}" clash with others in ${listed(conflicts)}. No file was changed.`,
    "MergeConflict",
    `See them with "catalyst diff ${run} ${step}". Mend the files and resume, or make them anew with "catalyst resume ${run} --from ${step}".`,
  );
}

/** The step's own work is finished, so a resume must open only the merge again. No record has that path. */
export function failedToApply(
  { path }: StepCall,
  { code, message, guidance }: CatalystError,
  outcome?: Outcome,
): Outcome {
  const others = outcome && "error" in outcome ? (outcome.error.reopen ?? [outcome.error.step]) : [];
  const value = outcome && "value" in outcome ? outcome.value : undefined;
  return {
    status: "failed",
    value,
    error: { code, message, guidance, step: path, reopen: [`${path}/%merge`, ...others] },
  };
}
