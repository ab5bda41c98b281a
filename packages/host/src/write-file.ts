import fs from "node:fs";
import paths from "node:path";
import { atomicFiles } from "@catalyst/definition/kit";

const { replaceFile } = atomicFiles(fs, paths);

/**
 * Writes a step's file whole or not at all, and otherwise acts as a plain write would. Rejects with the system's own
 * error, whose `code` callers turn into theirs.
 */
export async function writeFile(path: string, content: string | Uint8Array): Promise<void> {
  const existing = fs.statSync(path, { throwIfNoEntry: false });
  // A rename would put a plain file in the place of a device or a pipe. For a folder, this gives the right error.
  if (existing && !existing.isFile()) return fs.promises.writeFile(path, content);
  // A rename asks only the folder's permission, and would replace a read-only file.
  if (existing) fs.accessSync(path, fs.constants.W_OK);
  replaceFile(followLinks(path), content, { sync: true });
}

/** Also where the last link points at a file that is yet to be made. */
function followLinks(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(paths.resolve(fs.realpathSync(paths.dirname(path)), fs.readlinkSync(path)));
}
