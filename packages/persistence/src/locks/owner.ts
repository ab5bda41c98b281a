import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import type { RunHolder } from "@catalyst/definition";
import { errnoOf, quietly } from "../disk.js";

/** A process, described so that no later one can be taken for it. Only Linux gives the optional parts. */
export interface Owner extends RunHolder {
  machine?: string;
  boot?: string;
  /** Containers on one machine each number their own processes. */
  pidSpace?: string;
  began?: string;
}

let self: Omit<Owner, "since"> | undefined;

export function thisProcess(): Owner {
  self ??= {
    pid: process.pid,
    host: systemFile("/proc/sys/kernel/hostname") ?? hostname(),
    machine: systemFile("/etc/machine-id"),
    boot: systemFile("/proc/sys/kernel/random/boot_id"),
    pidSpace: quietly(() => readlinkSync("/proc/self/ns/pid")),
    // A /proc that belongs to another container says nothing of our pids.
    began: quietly(() => readlinkSync("/proc/self")) === String(process.pid) ? statusOf(process.pid)?.began : undefined,
  };
  return { ...self, since: new Date().toISOString() };
}

/** `fresh` says whether the owner gave a sign of life within the TTL, which decides when nothing else can. */
export function isAlive(owner: Owner, fresh: boolean): boolean {
  const here = thisProcess();
  if (owner.host !== here.host || owner.machine !== here.machine) return fresh;
  // The machine has restarted since, unless it only shares its name with another.
  if (owner.boot !== here.boot) return fresh && !here.machine;
  if (owner.pidSpace !== here.pidSpace) return fresh;
  try {
    process.kill(owner.pid, 0);
  } catch (error) {
    if (errnoOf(error) === "ESRCH") return false;
  }
  const status = owner.began && here.began ? statusOf(owner.pid) : undefined;
  return status ? status.began === owner.began && status.state !== "Z" : fresh;
}

function statusOf(pid: number): { state?: string; began?: string } | undefined {
  const stat = systemFile(`/proc/${pid}/stat`);
  // The program's name comes before these fields, and may hold spaces and brackets.
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
  return fields && { state: fields[0], began: fields[19] };
}

function systemFile(path: string): string | undefined {
  return quietly(() => readFileSync(path, "utf8").trim()) || undefined;
}
