import { randomUUID } from "node:crypto";
import { constants, openAsBlob } from "node:fs";
import { access, mkdir, open, realpath, rename, rm, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { type ActionContext, CatalystError } from "@catalyst/definition";
import { messageOf, pathInProject } from "@catalyst/definition/kit";

const CHECK_PATH = "Check the path. A relative one starts at the step's working directory.";
const NOT_A_FILE: Fault = ["FileInvalidPath", "it is not a regular file"];

type Fault = [code: string, reason: string];

const FAULTS: Record<string, Fault> = {
  ENOENT: ["FileNotFound", "it does not exist"],
  EACCES: ["FilePermissionDenied", "permission is denied"],
  ENOSPC: ["FileDiskFull", "there is no room for it"],
  EISDIR: NOT_A_FILE,
};

/** The content of a file, which is read only as it is sent. */
export async function openFile(path: string, { cwd, root, guard }: ActionContext): Promise<Blob> {
  const file = resolve(cwd, path);
  try {
    refuseLink(guard?.linkRefusal(file, "read"));
    await access(file, constants.R_OK);
    const stats = await stat(file);
    if (!stats.isFile()) throw notAFile();
    const blob = await openAsBlob(file);
    if (blob.size !== stats.size) throw new Error("this version of Node cannot send a file of 4 GB or more");
    return blob;
  } catch (error) {
    throw fileError("send", pathInProject(root, file), error);
  }
}

export interface SavedFile {
  /** Relative to the project where it is inside it. */
  path: string;
  bytesWritten: number;
}

/** Writes the whole of `chunks` to a file, or leaves that file as it was. An error of `chunks` is thrown as it is. */
export async function saveFile(
  path: string,
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  context: ActionContext,
): Promise<SavedFile> {
  const { file, shown, mode } = await placeFor(path, context);
  const onDisk = <T>(work: Promise<T>): Promise<T> =>
    work.catch((error) => Promise.reject(fileError("write", shown, error)));
  const partial = join(dirname(file), `.${randomUUID()}.part`);
  const handle = await onDisk(open(partial, "wx", mode));
  let bytesWritten = 0;
  try {
    for await (const chunk of chunks) {
      await onDisk(handle.appendFile(chunk));
      bytesWritten += chunk.length;
    }
    if (mode !== undefined) await onDisk(handle.chmod(mode));
    await onDisk(handle.sync());
    await handle.close();
    await onDisk(rename(partial, file));
    return { path: shown, bytesWritten };
  } finally {
    await handle.close();
    await rm(partial, { force: true });
  }
}

/** Makes the file's folders, and throws if it cannot be written. `file` is where any link leads. */
export async function placeFor(
  path: string,
  { cwd, root, guard }: ActionContext,
): Promise<{ file: string; shown: string; mode?: number }> {
  const given = resolve(cwd, path);
  const shown = pathInProject(root, given);
  try {
    refuseLink(guard?.linkRefusal(given, "write"));
    const file = await realpath(given).catch(() => given);
    const existing = await stat(file).catch(() => undefined);
    if (/[\\/]$/.test(path) || (existing && !existing.isFile())) throw notAFile();
    await mkdir(dirname(file), { recursive: true });
    for (const needed of existing ? [dirname(file), file] : [dirname(file)]) await access(needed, constants.W_OK);
    return { file, shown, mode: existing && existing.mode & 0o777 };
  } catch (error) {
    throw fileError("write", shown, error);
  }
}

function refuseLink(refusal: string | undefined): void {
  if (refusal) throw Object.assign(new Error(refusal), { code: "FileLinkRefused" });
}

function notAFile(): Error {
  return Object.assign(new Error(), { code: "EISDIR" });
}

function fileError(verb: string, shown: string, cause: unknown): CatalystError {
  const { code: errno = "" } = cause as NodeJS.ErrnoException;
  const [code, reason] = FAULTS[errno] ?? [errno === "FileLinkRefused" ? errno : "FileAccessFailed", messageOf(cause)];
  return new CatalystError(`Cannot ${verb} ${shown}: ${reason}.`, code, CHECK_PATH, cause);
}
