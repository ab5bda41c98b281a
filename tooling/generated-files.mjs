import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/**
 * Writes files that are checked in although they are generated. With `--check`, fails where they are out of date.
 * @type {(files: Record<string, string>, command: string) => void}
 */
export function keepCurrent(files, command) {
  for (const [file, text] of Object.entries(files)) {
    const path = join(ROOT, file);
    if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
    if (!process.argv.includes("--check")) writeFileSync(path, text);
    else {
      console.error(`${file} is out of date. Run "${command}", and review what changes.`);
      process.exitCode = 1;
    }
  }
}
