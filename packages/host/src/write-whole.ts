import { access, constants, mkdir, open, readlink, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";

/** Writes beside the file and renames. Rejects with the system's own error, whose `code` callers turn into theirs. */
export async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  const existing = await stat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
  });
  // A rename would put a plain file in the place of a device or a pipe. For a folder, this gives the right error.
  if (existing && !existing.isFile()) return writeFile(path, content);
  // A rename asks only the folder's permission, and would replace a read-only file.
  if (existing) await access(path, constants.W_OK);

  const target = await followLinks(path);
  const folder = dirname(target);
  await mkdir(folder, { recursive: true });
  const draft = join(folder, `.catalyst-${crypto.randomUUID()}.tmp`);
  try {
    const file = await open(draft, "wx", existing?.mode);
    try {
      if (existing) {
        // Only root may give a file away; for anyone else it becomes their own.
        await file.chown(existing.uid, existing.gid).catch(() => {});
        await file.chmod(existing.mode);
      }
      await file.writeFile(content);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw error;
  }
  await syncFolder(folder);
}

/** Also where the last link points at a file that is yet to be made. */
async function followLinks(path: string): Promise<string> {
  const next = await readlink(path).catch(() => undefined);
  return next === undefined ? path : followLinks(resolve(await realpath(dirname(path)), next));
}

/** Makes the rename survive a power cut, where the system lets a folder be synced. */
async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder, "r").catch(() => undefined);
  await handle?.sync().catch(() => {});
  await handle?.close();
}
