import type { Outcome } from "@catalyst/definition";
import { Stop } from "../control/stop.js";
import type { StopReason } from "../journal/events.js";
import type { Frame } from "../run/frame.js";

export interface Branches {
  /** The frame for each branch. */
  frame: Frame;
  add<T extends Outcome>(branch: Promise<T>, onEnd: (outcome: T) => void): void;
  /** Follows a branch that was added before, and whose promise was dropped. */
  follow: Branches["add"];
  /** Resolves when no branch is left. */
  ended(): Promise<void>;
}

/** Follows work that runs side by side, and stops the rest of it after a `return`, a `Break` or, if asked, a failure. */
export function branchesOf(outer: Frame, failFast = false): Branches {
  const { run, record } = outer;
  const stop = new Stop(outer.stop);
  let running = 0;
  let onEmpty: (() => void) | undefined;

  // The winner of the race is on record, so that a replay starts nothing that the first run did not.
  for (const reason of ["leave", "failFast"] as const) if (record.stops?.has(reason)) stop.request(reason);
  const request = (reason: StopReason): void => {
    if (!record.stops?.has(reason)) run.record({ type: "stop", path: record.path, reason }, record);
    stop.request(reason);
  };

  const follow: Branches["follow"] = (branch, onEnd) => {
    branch
      .then((outcome) => {
        if (outcome.status === "failed" && failFast) request("failFast");
        if (outcome.status === "returned" || outcome.status === "break") request("leave");
        onEnd(outcome);
        if (--running === 0) onEmpty?.();
      })
      .catch((error: unknown) => run.hooks.halt(error));
  };

  return {
    frame: { ...outer, stop },
    add(branch, onEnd) {
      running++;
      follow(branch, onEnd);
    },
    follow,
    async ended() {
      if (running > 0)
        await new Promise<void>((resolve) => {
          onEmpty = resolve;
        });
      stop.dispose();
    },
  };
}
