import { spawnSync } from "node:child_process";
import { readlinkSync } from "node:fs";
import { hostname } from "node:os";
import type { ProcessIdentity } from "@catalyst/definition";
import { stopGroup } from "./group.js";
import { entryOf, HAS_PROC, membersOf, readProc } from "./process-table.js";

/** Children inherit it, which tells them from strangers once their group's leader is gone. */
export const TAG_VARIABLE = "CATALYST_PROCESS_TAG";

/** `ps` gives whole seconds, and we read the clock a moment after the fork. */
const CLOCK_TOLERANCE = 2000;

let machine: string | undefined;
let tags = 0;

export function newTag(): string {
  return `${process.pid.toString(36)}-${Date.now().toString(36)}-${(tags++).toString(36)}`;
}

/** Call it before the event loop turns: until then the child cannot have been reaped, even if it has ended. */
export function identify(pid: number, tag: string): ProcessIdentity {
  return { pid, machine: thisMachine(), began: HAS_PROC ? `${entryOf(pid)?.began}/${tag}` : String(Date.now()) };
}

export function isRunning(identity: ProcessIdentity): boolean {
  // To `kill`, 0 and -1 mean "my own group" and "everyone".
  if (!Number.isInteger(identity.pid) || identity.pid <= 1 || identity.machine !== thisMachine()) return false;
  return HAS_PROC ? isInTable(identity) : isKnownToPs(identity);
}

export async function stopProcess(identity: ProcessIdentity): Promise<boolean> {
  if (!isRunning(identity)) return false;
  await stopGroup(identity.pid);
  return true;
}

function isInTable({ pid, began }: ProcessIdentity): boolean {
  const [ticks, tag] = began.split("/");
  const leader = entryOf(pid);
  if (leader) return leader.began === ticks && membersOf(pid).length > 0;
  const mark = `${TAG_VARIABLE}=${tag}`;
  return membersOf(pid).some((member) => readProc(`${member.pid}/environ`)?.split("\0").includes(mark));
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

function outputOf(command: string, args: string[]): string {
  const env = { PATH: "/usr/bin:/bin:/usr/sbin:/sbin", LC_ALL: "C", TZ: "UTC" };
  return spawnSync(command, args, { encoding: "utf8", env }).stdout?.trim() ?? "";
}
