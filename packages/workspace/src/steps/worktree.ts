import type { Next, Outcome, StepCall } from "@catalyst/definition";
import type { Application } from "../notes/notes.js";
import { applyChanges, failedToApply, finishApplication } from "./apply.js";
import { succeeded } from "./folder.js";
import { type Setting, StepWorktree } from "./step-worktree.js";

/** Runs a step, or one round of a loop, in a worktree of its own. With `worktree: merge` its changes are then applied. */
export async function stepInWorktree(
  setting: Setting,
  call: StepCall,
  next: Next<StepCall, Outcome>,
): Promise<Outcome> {
  const merges = call.source.worktree === "merge";
  const worktree = await StepWorktree.enter(setting, call, { merges });
  const { origin } = worktree;
  const unfinished = await finishApplication(origin, call, worktree.note.application, (application) =>
    worktree.record({ application }),
  );
  if (unfinished) return failedToApply(call, unfinished);

  const outcome = await next({ ...call, cwd: worktree.cwd });
  if (outcome.status === "cancelled") return outcome;
  const after = await worktree.leave(outcome);
  if (!succeeded(outcome)) return outcome;
  const from = worktree.note.merged ?? worktree.note.before.tree;
  if (merges && from !== after.tree) {
    const record = (application: Application): Promise<void> =>
      worktree.record({ application, merged: after.tree, clashed: false });
    const clash = await applyChanges(origin, call, [{ path: call.path, from, to: after.tree }], record);
    if (clash) {
      await worktree.record({ clashed: true });
      return failedToApply(call, clash, outcome);
    }
  }
  await worktree.removeUnlessItHoldsWork();
  return outcome;
}
