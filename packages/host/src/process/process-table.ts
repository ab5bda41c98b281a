import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";

export const HAS_PROC = process.platform === "linux" && existsSync("/proc/self/stat");

/** SIGINT is signal 2, and so the second bit of a mask. */
const SIGINT_BIT = 2;

export interface ProcessEntry {
  pid: number;
  parent: number;
  group: number;
  session: number;
  /** Clock ticks since the boot or, from `ps`, a date. */
  began: string;
  /** It has ended, and only waits for its parent. In a container without an init, it may wait for ever. */
  zombie: boolean;
  suspended: boolean;
  /** A shell starts its background jobs like that. `ps` is not asked, so there this is unknown. */
  ignoresInterrupt?: boolean;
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
  return {
    pid,
    parent: Number(fields[1]),
    group: Number(fields[2]),
    session: Number(fields[3]),
    began: fields[19] ?? "",
    zombie: fields[0] === "Z" && Number(fields[17]) <= 1,
    suspended: fields[0] === "T",
    ignoresInterrupt: (Number(fields[30]) & SIGINT_BIT) !== 0,
  };
}

export function liveProcesses(): ProcessEntry[] {
  const entries = HAS_PROC
    ? readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? (entryOf(Number(name)) ?? []) : []))
    : entriesFromPs();
  return entries.filter(({ zombie }) => !zombie);
}

/** macOS gives no session's number, so the group stands for it. */
export function entriesFromPs(): ProcessEntry[] {
  const columns = ["pid", "ppid", "pgid", "stat", "lstart"].flatMap((name) => ["-o", `${name}=`]);
  return outputOf("ps", ["-A", ...columns])
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      const [pid, parent, group, state = "", ...date] = line.trim().split(/\s+/);
      return {
        pid: Number(pid),
        parent: Number(parent),
        group: Number(group),
        session: Number(group),
        began: date.join(" "),
        zombie: state.startsWith("Z"),
        suspended: state.startsWith("T"),
      };
    });
}

export function outputOf(command: string, args: string[]): string {
  const env = { PATH: "/usr/bin:/bin:/usr/sbin:/sbin", LC_ALL: "C", TZ: "UTC" };
  return spawnSync(command, args, { encoding: "utf8", env }).stdout?.trim() ?? "";
}
