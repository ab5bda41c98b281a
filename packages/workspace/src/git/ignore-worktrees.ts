import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Makes the folder that holds worktrees, and has git ignore it. */
export function ignoreWorktrees(folder: string): void {
  const file = join(folder, ".gitignore");
  mkdirSync(folder, { recursive: true });
  // Appending never leaves it empty while another process works in there.
  if (!existsSync(file) || statSync(file).size === 0) writeFileSync(file, "*\n", { flag: "a" });
}
