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
  makeFolder(dirname(path), sync);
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
  if (sync) syncFolder(dirname(path));
}

/** Not `recursive`, which Node 20 has report a read-only disk as a missing folder. */
export function makeFolder(folder: string, sync = false): void {
  if (statSync(folder, { throwIfNoEntry: false })) return;
  makeFolder(dirname(folder), sync);
  unless(["EEXIST"], () => mkdirSync(folder));
  if (sync) syncFolder(dirname(folder));
}

export function syncFolder(folder: string): void {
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
