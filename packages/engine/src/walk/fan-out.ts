import type { FlowContext, Outcome } from "@catalyst/definition";
import { Slots } from "../control/slots.js";
import { Watch } from "../control/watch.js";
import { CANCELLED } from "../outcomes/outcome.js";
import type { Block } from "../plan/plan.js";
import type { Task } from "../run/frame.js";
import { branchesOf } from "../steps/branches.js";
import { handUp, replay } from "../steps/done.js";
import { runBlock } from "./block.js";

/** Runs the items of a parallel loop. An item exists only from the moment that it gets a place. */
export async function fanOut(
  { frame: outer, scope, path }: Task,
  block: Block,
  { count, limit, failFast, keepValue }: Parameters<FlowContext["runEach"]>[1],
  variables: (index: number) => Record<string, unknown>,
): Promise<Outcome[]> {
  const { run } = outer;
  const places = new Slots(limit);
  const branches = branchesOf(outer, failFast);
  const outcomes = new Array<Outcome>(count).fill(CANCELLED);
  run.allowParallel(limit);

  for (let index = 0; index < count; index++) {
    const key = String(index);
    const record = outer.record.children?.get(key);
    const onEnd = (outcome: Outcome): void => {
      outcomes[index] = outcome;
    };
    if (record?.done) {
      handUp(record, outer, true);
      const outcome = replay(run, record, scope);
      if (outcome.status === "completed") onEnd(outcome);
      else await new Promise<void>((ended) => branches.add(Promise.resolve(outcome), () => ended(onEnd(outcome))));
      continue;
    }
    await places.take();
    if (branches.frame.stop.reason && !record) {
      places.release();
      continue;
    }
    const place = placeIn(places);
    const frame = { ...branches.frame, watch: new Watch(outer.watch, place) };
    const options = { round: true, isolated: true, keepValue, variables: variables(index) };
    run.emit({ type: "round", step: path, index, count });
    branches.add(runBlock(key, block, frame, scope, options), (outcome) => {
      onEnd(outcome);
      place.changed(true);
    });
  }
  await branches.ended();
  return outcomes;
}

/** A place that is held now, is given up when its item only waits, and is taken again before more work. */
function placeIn(places: Slots): { changed(idle: boolean): void; beforeWork(): Promise<void> | undefined } {
  let held = true;
  let queued: Promise<void> | undefined;
  return {
    changed(idle) {
      if (!idle || !held) return;
      held = false;
      places.release();
    },
    beforeWork() {
      if (!held) queued = places.take();
      held = true;
      return queued;
    },
  };
}
