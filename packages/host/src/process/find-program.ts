import { basename, delimiter, resolve } from "node:path";
import which from "which";

export function findProgram(name: string, env: Record<string, string | undefined>, cwd: string): string | undefined {
  const folders = env.PATH ?? (process.platform === "win32" ? env.Path : "/usr/bin:/bin") ?? "";
  // `which` would take relative paths from this process's folder.
  const path = folders
    .split(delimiter)
    .map((folder) => resolve(cwd, folder))
    .join(delimiter);
  const command = basename(name) === name ? name : resolve(cwd, name);
  return which.sync(command, { path, pathExt: env.PATHEXT, nothrow: true }) ?? undefined;
}
