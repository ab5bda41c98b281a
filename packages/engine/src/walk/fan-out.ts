import { type FlowContext, isStateError, type Outcome } from "@catalyst/definition";
import { Slots } from "../control/slots.js";
import { Watch } from "../control/watch.js";
import { CANCELLED, failureOf } from "../outcomes/outcome.js";
import type { Block } from "../plan/plan.js";
import type { Fork, Task } from "../run/frame.js";
import { type Branches, branchesOf } from "../steps/branches.js";
import { handUp, replay } from "../steps/done.js";
import { beginRound } from "../steps/round.js";
import { runBlock } from "./block.js";
import { Parking } from "./parking.js";

/** Runs the items of a parallel loop. An item exists only from the moment that it gets a place. */
export async function fanOut(
  task: Task,
  block: Block,
  { count, limit, failFast, keepValue, items }: Parameters<FlowContext["runEach"]>[1] & { items?: unknown[] },
  variables: (index: number) => Record<string, unknown>,
): Promise<Outcome[]> {
  const { frame: outer, scope } = task;
  const { run } = outer;
  const places = new Slots(limit);
  const branches = branchesOf(outer, failFast);
  const outcomes = new Array<Outcome>(count).fill(CANCELLED);
  const list = items ?? Array.from({ length: count }, (_, at) => at);
  const hasCompany = (): boolean => count > 1 && limit > 1;
  const parking = new Parking(outer, branches.frame.stop, (index) =>
    walk(index, placeIn(places, { held: false }), branches.follow),
  );
  run.allowParallel(limit);

  const walk = (index: number, place: Place, follow: Branches["follow"]): void => {
    const key = String(index);
    const watch = new Watch(outer.watch, place);
    const fork: Fork = {
      cwd: outer.cwd,
      outer: outer.fork,
      hasCompany,
      park: (waiting, wait) => parking.take(index, watch, waiting, wait),
    };
    const options = { round: true, isolated: true, keepValue, variables: variables(index) };
    let ended: Promise<Outcome>;
    try {
      const round = beginRound(task, key, list, options.variables);
      ended = runBlock(key, block, { ...branches.frame, fork, watch }, scope, options, { round, loop: task });
    } catch (error) {
      // The other items may be at work, so one whose label fails must not end the loop under them.
      if (isStateError(error)) throw error;
      ended = Promise.resolve({ status: "failed", error: run.secrets.scrub(failureOf(error, task.path), outer.trace) });
    }
    follow(ended, (outcome) => {
      outcomes[index] = outcome;
      place.changed(true);
    });
  };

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
    walk(index, placeIn(places, { held: true }), branches.add);
  }
  await branches.ended();
  parking.dispose();
  return outcomes;
}

type Place = { changed(idle: boolean): void; beforeWork(): Promise<void> | undefined };

/** A place that is given up when its item only waits, and is taken again before more work. */
function placeIn(places: Slots, { held }: { held: boolean }): Place {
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
