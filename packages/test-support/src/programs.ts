import { spawnSync } from "node:child_process";
import { scratchFolder } from "./folder.js";

/** Whether an outside program is installed. A test that needs one skips without it. */
export const has = (program: string) => spawnSync("sh", ["-c", `command -v ${program}`]).status === 0;

export function isAlive(pid: number | string) {
  return /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim());
}

/** An environment that inherits only the PATH, so that no program finds the user's settings or keys. */
export function cleanEnv(more: Record<string, string> = {}): Record<string, string> {
  return { PATH: process.env.PATH, HOME: more.HOME ?? scratchFolder(), ...more };
}
