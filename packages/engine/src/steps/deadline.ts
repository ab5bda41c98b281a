import type { Outcome } from "@catalyst/definition";
import { Stop } from "../control/stop.js";
import { Watch } from "../control/watch.js";
import type { StepRecord } from "../journal/step-record.js";
import { failed, timedOut } from "../outcomes/outcome.js";
import type { Frame, Task } from "../run/frame.js";
import { begin } from "./announce.js";

/** Runs a flow under its timeout. */
export async function withDeadline(task: Task, limit: number, work: () => Promise<Outcome>): Promise<Outcome> {
  const { record, path, frame: outer } = task;
  begin(task);
  const deadline = startDeadline(outer, record, limit);
  task.frame = deadline.frame;
  try {
    return deadline.judge(await work(), path);
  } finally {
    task.frame = outer;
    deadline.end();
  }
}

export interface Deadline {
  /** The frame for the work that it bounds. */
  frame: Frame;
  /** Makes it a failure at `path` if the work was stopped by this deadline. */
  judge(outcome: Outcome, path: string): Outcome;
  end(): void;
}

/** Time in which the work only waits does not count, and the rest is kept in the journal, under `record`. */
export function startDeadline(outer: Frame, record: StepRecord, limit: number): Deadline {
  const { path } = record;
  const { run } = outer;
  const { host } = run.parts;
  const stop = new Stop(outer.stop);
  const firmStop = new Stop(outer.firmStop);
  let since: number | undefined;
  let cancelTimer: (() => void) | undefined;

  const save = (): void => {
    if (since === undefined) return;
    const now = host.now();
    run.record({ type: "clock", path, used: (record.clock ?? 0) + now - since }, record);
    since = run.frozen ? undefined : now;
    if (run.frozen) cancelTimer?.();
  };
  const expire = (): void => {
    if (run.frozen) return;
    if (!record.stops?.has("timeout")) run.record({ type: "stop", path, reason: "timeout" }, record);
    stop.request("timeout");
    firmStop.request("timeout");
  };
  const changed = (idle: boolean): void => {
    save();
    cancelTimer?.();
    since = idle || run.frozen ? undefined : host.now();
    if (since !== undefined) cancelTimer = host.setTimer(limit - (record.clock ?? 0), expire);
  };

  if (record.stops?.has("timeout")) expire();
  changed(false);
  run.clocks.add(save);
  return {
    frame: { ...outer, stop, firmStop, watch: new Watch(outer.watch, { changed }) },
    judge: (outcome, at) =>
      outcome.status === "cancelled" && record.stops?.has("timeout") ? failed(timedOut(limit), at) : outcome,
    end() {
      run.clocks.delete(save);
      cancelTimer?.();
      stop.dispose();
      firmStop.dispose();
    },
  };
}
