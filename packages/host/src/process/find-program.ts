import { existsSync } from "node:fs";
import { basename, delimiter, resolve } from "node:path";
import which from "which";

export function findProgram(name: string, env: Record<string, string | undefined>, cwd: string): string | undefined {
  const folders = env.PATH ?? (process.platform === "win32" ? env.Path : "/usr/bin:/bin") ?? "";
  const isBare = basename(name) === name;
  // `which` is slow to miss, since it makes an error each time. Windows tries several endings, which is left to it.
  const mayHaveIt = (folder: string): boolean =>
    process.platform === "win32" || !folder.startsWith("/") || existsSync(`${folder}/${name}`);
  // `which` would take relative paths from this process's folder.
  const path = folders
    .split(delimiter)
    .filter(mayHaveIt)
    .map((folder) => resolve(cwd, folder))
    .join(delimiter);
  if (isBare && path === "") return undefined;
  const command = isBare ? name : resolve(cwd, name);
  return which.sync(command, { path, pathExt: env.PATHEXT, nothrow: true }) ?? undefined;
}
