import type { Outcome } from "@catalyst/definition";
import { Stop } from "../control/stop.js";
import { Watch } from "../control/watch.js";
import { failed, timedOut } from "../outcomes/outcome.js";
import type { Task } from "../run/frame.js";
import { begin } from "./announce.js";

/** Runs a flow under its timeout. Time in which it only waits does not count, and the rest is kept in the journal. */
export async function withDeadline(task: Task, limit: number, work: () => Promise<Outcome>): Promise<Outcome> {
  const { record, path, frame: outer } = task;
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

  begin(task);
  if (record.stops?.has("timeout")) expire();
  changed(false);
  run.clocks.add(save);
  task.frame = { ...outer, stop, firmStop, watch: new Watch(outer.watch, { changed }) };
  try {
    const outcome = await work();
    return outcome.status === "cancelled" && record.stops?.has("timeout") ? failed(timedOut(limit), path) : outcome;
  } finally {
    task.frame = outer;
    run.clocks.delete(save);
    cancelTimer?.();
    stop.dispose();
    firmStop.dispose();
  }
}
