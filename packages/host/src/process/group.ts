import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { HAS_PROC, membersOf } from "./process-table.js";

const TERM_GRACE = 2000;
/** A process that is stuck in the kernel, or that belongs to root, outlasts even SIGKILL. */
const KILL_GRACE = 10_000;

/** Asks the group to end, then makes it. Resolves once it is gone. */
export async function stopGroup(leader: number): Promise<void> {
  const start = performance.now();
  if (!signalGroup(leader, "SIGTERM")) return;
  for (let pause = 2; performance.now() - start < TERM_GRACE + KILL_GRACE; pause = Math.min(pause * 2, 50)) {
    await sleep(pause);
    if (!signalGroup(leader, performance.now() - start < TERM_GRACE ? 0 : "SIGKILL")) return;
  }
}

/** Returns whether any process was there to be signalled. */
export function signalGroup(leader: number, signal: NodeJS.Signals | 0): boolean {
  if (process.platform === "win32") {
    if (signal !== 0) spawnSync("taskkill", ["/pid", String(leader), "/t", "/f"], { stdio: "ignore" });
    return send(leader, 0);
  }
  if (!HAS_PROC) return send(-leader, signal);
  // `timeout` and shells with job control start groups of their own, but stay in the session.
  const groups = new Set(membersOf(leader).map(({ group }) => group));
  // The leader's group is signalled in any case, since a process may fork while the table is read.
  for (const group of new Set([leader, ...groups])) send(-group, signal);
  return groups.size > 0;
}

function send(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}
