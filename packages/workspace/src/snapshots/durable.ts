import { closeSync, fsyncSync, openSync, type PathLike } from "node:fs";

/** Makes the names in a folder safe against a power cut. Git syncs the files that it writes, but not their folders. */
export function syncFolder(folder: PathLike): void {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(folder, "r");
    fsyncSync(descriptor);
  } catch (error) {
    // Windows and some network disks cannot sync a folder, and a ref has no folder once it is packed.
    if (!/^(ENOENT|ENOTDIR|EISDIR|EPERM|EINVAL|ENOTSUP)$/.test((error as NodeJS.ErrnoException).code ?? ""))
      throw error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
