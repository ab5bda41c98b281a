import {
  closeSync,
  fchmodSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { quietly, unless } from "./disk.js";
import { uniqueName } from "./unique.js";

/** Writes a whole file or nothing, making its folders. A file that is replaced keeps its permissions. */
export async function atomicWrite(path: string, content: string | Uint8Array): Promise<void> {
  replaceFile(resolve(path), content, true);
}

export function temporaryName(path: string): string {
  return `${path}.tmp-${uniqueName()}`;
}

/** With `sync`, the content and every new name on the way to it would survive a power cut. */
export function replaceFile(path: string, content: string | Uint8Array, sync: boolean): void {
  const made = makeFolder(dirname(path));
  const temporary = temporaryName(path);
  try {
    const mode = statSync(path, { throwIfNoEntry: false })?.mode;
    const descriptor = openSync(temporary, "wx");
    try {
      if (mode !== undefined) fchmodSync(descriptor, mode);
      writeFileSync(descriptor, content);
      if (sync) fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(temporary, path);
  } catch (error) {
    quietly(() => rmSync(temporary));
    throw error;
  }
  // Only now, since one sync of a file system's own journal often covers them all.
  if (sync) syncNames([...made, path]);
}

/** Gives the folders that it made. Not `recursive`, which Node 20 has report a read-only disk as a missing folder. */
export function makeFolder(folder: string): string[] {
  if (statSync(folder, { throwIfNoEntry: false })) return [];
  const made = makeFolder(dirname(folder));
  unless(["EEXIST"], () => mkdirSync(folder));
  return [...made, folder];
}

/** Makes the names of new files and folders survive a power cut. */
export function syncNames(paths: string[]): void {
  for (const path of paths) syncFolder(dirname(path));
}

function syncFolder(folder: string): void {
  // Windows and some network file systems cannot sync a folder.
  unless(["EISDIR", "EPERM", "EINVAL", "ENOTSUP"], () => {
    const descriptor = openSync(folder, "r");
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  });
}
