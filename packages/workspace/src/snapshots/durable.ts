import { closeSync, fsyncSync, openSync, type PathLike, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** A file's time trails the clock by up to a tick, and on some disks by up to two seconds. */
const CLOCK_TICK = 20;
const COARSEST_TIME = 2000;
const lastSynced = new Map<string, number>();

/** Syncs the folders that have got objects since this process last did so. */
export function syncObjects(objects: string): void {
  const [since, now] = [lastSynced.get(objects) ?? performance.timeOrigin, Date.now()];
  const folders = readdirSync(objects).filter((name) => /^(\w\w|pack)$/.test(name));
  for (const name of [...folders, "."]) {
    const { mtimeMs = 0 } = statSync(join(objects, name), { throwIfNoEntry: false }) ?? {};
    if (mtimeMs >= since - (mtimeMs % 1000 === 0 ? COARSEST_TIME : CLOCK_TICK)) syncFolder(join(objects, name));
  }
  lastSynced.set(objects, now);
}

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
