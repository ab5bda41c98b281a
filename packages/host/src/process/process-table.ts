import { existsSync, readdirSync, readFileSync } from "node:fs";

export const HAS_PROC = process.platform === "linux" && existsSync("/proc/self/stat");

export interface ProcessEntry {
  pid: number;
  group: number;
  session: number;
  /** Clock ticks since the boot. */
  began: string;
  /** It has ended, and only waits for its parent. In a container without an init, it may wait for ever. */
  zombie: boolean;
}

/** Undefined once the process is gone. */
export function readProc(path: string): string | undefined {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return undefined;
  }
}

export function entryOf(pid: number): ProcessEntry | undefined {
  const stat = readProc(`${pid}/stat`);
  if (!stat) return undefined;
  // The name before these fields may hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const zombie = fields[0] === "Z" && Number(fields[17]) <= 1;
  return { pid, group: Number(fields[2]), session: Number(fields[3]), began: fields[19] ?? "", zombie };
}

/** The live processes of the session that `leader` began. */
export function membersOf(leader: number): ProcessEntry[] {
  return readdirSync("/proc")
    .flatMap((name) => (/^\d+$/.test(name) ? (entryOf(Number(name)) ?? []) : []))
    .filter(({ session, zombie }) => session === leader && !zombie);
}
