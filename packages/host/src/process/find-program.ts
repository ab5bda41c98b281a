import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

export function findProgram(name: string, env: Record<string, string | undefined>, cwd: string): string | undefined {
  const windows = process.platform === "win32";
  const path = env.PATH ?? (windows ? env.Path : "/usr/bin:/bin") ?? "";
  const folders = (windows ? /[/\\]/ : /\//).test(name) ? [""] : path.split(delimiter);
  const endings = windows ? [...(env.PATHEXT ?? ".COM;.EXE;.BAT;.CMD").split(";"), ""] : [""];
  for (const folder of folders) {
    for (const ending of endings) {
      const file = resolve(cwd, folder, name + ending);
      if (isProgram(file)) return file;
    }
  }
  return undefined;
}

function isProgram(file: string): boolean {
  try {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
