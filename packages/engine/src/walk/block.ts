import type { BlockOptions, Outcome } from "@catalyst/definition";
import { Stop } from "../control/stop.js";
import { originsOf } from "../outcomes/outcome.js";
import { isParallel } from "../plan/blocks.js";
import type { Block } from "../plan/plan.js";
import type { Frame, Round, Task } from "../run/frame.js";
import { noteCleanUpLeft } from "../steps/clean-up.js";
import { recordDone } from "../steps/done.js";
import { interceptStep, isHooked } from "../steps/intercept.js";
import { Scope } from "../values/scope.js";
import { runGraph } from "./graph.js";
import { runPackedGates } from "./packed-gates.js";
import { runStep } from "./step.js";

/** Runs a block's steps, each when its turn comes. Their writes go to `scope`. */
export async function runSteps(block: Block, frame: Frame, scope: Scope, options: BlockOptions = {}): Promise<Outcome> {
  const { parallel = isParallel(block) } = options;
  if (block.graph || parallel) return runGraph(block, frame, scope, { ...options, parallel });
  let executed = 0;
  let value: unknown;
  for (const step of block.steps) {
    const outcome = await runStep(step, frame, scope, options.keepValue === true && step.index === block.length - 1);
    if (outcome.status === "failed") return { status: "failed", error: outcome.error, executed };
    if (outcome.status !== "completed") return outcome;
    if (!outcome.skipped) executed++;
    value = outcome.value;
  }
  return { status: "completed", executed, value: options.keepValue ? value : undefined };
}

/** Runs a block under a key of its own: as a round, as a handler, or plainly. `within` is for a round. */
export async function runBlock(
  key: string,
  block: Block,
  outer: Frame,
  scope: Scope,
  options: BlockOptions = {},
  within?: { round: Round | undefined; loop: Task },
): Promise<Outcome> {
  const { run } = outer;
  const record = outer.record.child(key);
  const { round, after, isolated = block.traits?.isolated, always = block.traits?.always } = options;

  const frame: Frame = { ...outer, record, round: within ? within.round : outer.round };
  if (round) frame.inLoop = true;
  if (always) frame.stop = frame.firmStop = new Stop();
  if (after && !record.handler) {
    const cause = "error" in after ? originsOf(after.error) : after.status === "cancelled" ? "cancelled" : [];
    run.record({ type: "handler", path: record.path, cause }, record);
  }

  const inner = new Scope(scope, options.variables);
  let outcome = await (within && isHooked(within.loop, "round")
    ? interceptStep("round", { ...within.loop, record, path: record.path, frame, scope: inner }, runPackedGates, () =>
        runSteps(block, frame, inner, options),
      )
    : runSteps(block, frame, inner, options));
  if (after?.status === "failed" && outcome.status === "failed" && run.throws(run.history.at(outcome.error.step))) {
    // A handler that throws only renames the error: what has to be tried again is still the step that failed.
    outcome = { ...outcome, error: { ...outcome.error, reopen: originsOf(after.error) } };
  }
  if (always && run.stop.reason) noteCleanUpLeft(frame, block, outcome);
  const writes = isolated ? undefined : inner.writes;
  if (round && outcome.status !== "cancelled") {
    recordDone(frame, record, { path: record.path, round: isolated ? "item" : "next" }, outcome, writes, true);
  }
  scope.merge(writes);
  return outcome;
}
