import { readlinkSync } from "node:fs";
import { hostname } from "node:os";
import type { ProcessIdentity } from "@catalyst/definition";
import { Family } from "./family.js";
import { entryOf, HAS_PROC, outputOf, readProc } from "./process-table.js";
import { stopFamily } from "./stop.js";

/** `ps` gives whole seconds, and we read the clock a moment after the fork. */
const CLOCK_TOLERANCE = 2000;

let machine: string | undefined;
let tags = 0;

export function newTag(): string {
  return `${process.pid.toString(36)}-${Date.now().toString(36)}-${(tags++).toString(36)}`;
}

/** Call it before the event loop turns: until then the child cannot have been reaped, even if it has ended. */
export function identify(pid: number, tag: string, grace: number | undefined): ProcessIdentity {
  const began = HAS_PROC ? `${entryOf(pid)?.began}/${tag}` : String(Date.now());
  return { pid, machine: thisMachine(), began, ...(grace !== undefined && { grace }) };
}

export function isRunning(identity: ProcessIdentity): boolean {
  // To `kill`, 0 and -1 mean "my own group" and "everyone".
  if (!Number.isInteger(identity.pid) || identity.pid <= 1 || identity.machine !== thisMachine()) return false;
  return HAS_PROC ? new Family(identity).isThere() : isKnownToPs(identity);
}

export async function stopProcess(identity: ProcessIdentity): Promise<boolean> {
  if (!isRunning(identity)) return false;
  await stopFamily(identity);
  return true;
}

function isKnownToPs({ pid, began }: ProcessIdentity): boolean {
  const started = outputOf("ps", ["-o", "lstart=", "-p", String(pid)]);
  return Math.abs(Date.parse(`${started} UTC`) - Number(began)) <= CLOCK_TOLERANCE;
}

function thisMachine(): string {
  machine ??= HAS_PROC
    ? `${readProc("sys/kernel/random/boot_id")?.trim() ?? hostname()}/${pidNamespace()}`
    : outputOf("sysctl", ["-n", "kern.bootsessionuuid"]) || hostname();
  return machine;
}

/** Containers share a boot, and each numbers its own processes. */
function pidNamespace(): string {
  try {
    return readlinkSync("/proc/self/ns/pid").replace(/\D/g, "");
  } catch {
    return "";
  }
}
