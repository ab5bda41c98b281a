import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import type { ProcessIdentity } from "@catalyst/definition";
import { Family } from "./family.js";
import type { ProcessEntry } from "./process-table.js";

const DEFAULT_GRACE = 10_000;
/** A process that is stuck in the kernel, or that belongs to root, outlasts even SIGKILL. */
const TIME_TO_DIE = 10_000;
/** A process may fork while the table is read, so one pass can miss its child. */
const KILL_PASSES = 3;

let longestGrace = Number.POSITIVE_INFINITY;

/** Shortens the time that any program gets to clean up, for a process that will soon be killed itself. */
export function limitGrace(milliseconds: number): void {
  longestGrace = milliseconds;
}

export type StopSignal = "SIGINT" | "SIGTERM";

/** Asks a program and all that it started to end, and after its grace makes them. Resolves once they are gone. */
export async function stopFamily(identity: ProcessIdentity, signal: StopSignal = "SIGTERM"): Promise<void> {
  if (process.platform === "win32") return killFamily(identity);
  const family = new Family(identity);
  const start = performance.now();
  const askedTwice = new Set<number>();
  let members = family.members();
  signalAll(members, signal);
  for (const { pid, suspended } of members) if (suspended) send(pid, "SIGCONT");

  for (let pause = 2; members.length > 0; pause = Math.min(pause * 2, 50)) {
    await sleep(pause);
    members = family.members();
    const elapsed = performance.now() - start;
    const grace = Math.min(identity.grace ?? DEFAULT_GRACE, longestGrace);
    if (elapsed >= grace + TIME_TO_DIE) return;
    if (elapsed >= grace) signalAll(members, "SIGKILL");
    else if (signal === "SIGINT" && !members.some(({ pid }) => pid === family.leader)) {
      // A script's background jobs are deaf to SIGINT, and it has ended without stopping them.
      for (const { pid, ignoresInterrupt = true } of members) {
        if (ignoresInterrupt && !askedTwice.has(pid)) send(pid, "SIGTERM");
        askedTwice.add(pid);
      }
    }
  }
}

export function killFamily(identity: ProcessIdentity): void {
  if (process.platform === "win32") {
    spawnSync("taskkill", ["/pid", String(identity.pid), "/t", "/f"], { stdio: "ignore" });
    return;
  }
  const family = new Family(identity);
  for (let pass = 0; pass < KILL_PASSES; pass++) signalAll(family.members(), "SIGKILL");
}

/** A group that one of them leads is signalled as one, which no fork slips past. Any other may be our own. */
function signalAll(members: ProcessEntry[], signal: NodeJS.Signals): void {
  const leaders = new Set(members.flatMap(({ pid, group }) => (pid === group ? pid : [])));
  for (const leader of leaders) send(-leader, signal);
  for (const { pid, group } of members) if (!leaders.has(group)) send(pid, signal);
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has just ended, or is not ours to signal.
  }
}
