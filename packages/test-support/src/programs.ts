import { execFileSync, spawnSync } from "node:child_process";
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

/** The command to run the CLI under as that kind of user, whoever runs the tests. */
export function becoming(user: "root" | "an ordinary user", folder: string) {
  if (process.getuid() !== 0) return user === "root" ? ["unshare", "--map-root-user"] : [];
  if (user === "root") return [];
  execFileSync("chown", ["-R", "4711:4711", folder]);
  return ["setpriv", "--reuid=4711", "--regid=4711", "--clear-groups"];
}
