import * as fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { CatalystError } from "@catalyst/definition";
import { BlobReader, requireBlobs } from "./blobs.js";
import { type Difference, differences, type Entry, EXECUTABLE, LINK, SUBMODULE } from "./differences.js";
import { syncFolder } from "./durable.js";
import { draftOf, isLeftOut } from "./left-out.js";
import { fileAt, foldersOf, lookIn, type Name, textOf } from "./names.js";
import { refuseObstacles } from "./obstacles.js";
import type { Repository } from "./repository.js";

/** Git never makes such a tree of a working folder, but a tree can also come from a remote. */
const UNSAFE = /(^|\/)(\.{0,2}|\.git)(\/|$)/i;
const UNSAFE_ON_WINDOWS = /[\\:]|(^|\/)(\.git[. ]*|git~\d)(\/|$)/i;

/**
 * The files are written here and not by git, which would go on writing after this process was killed, and which writes
 * in place. So each path is always as in one of the trees or absent, and a second call can finish the first one's work.
 */
export async function putFiles(
  repository: Repository,
  from: string,
  to: string,
  { only = () => true }: { only?: (path: string) => boolean } = {},
): Promise<void> {
  const { top, exact, host } = repository;
  const changes = (await differences(exact, from, to)).filter(
    ({ name, before, after }) =>
      !isLeftOut(name) && before?.mode !== SUBMODULE && after?.mode !== SUBMODULE && only(textOf(name)),
  );
  const unsafe = changes.find(
    ({ name }) => UNSAFE.test(name) || (host.platform === "win32" && UNSAFE_ON_WINDOWS.test(name)),
  );
  if (unsafe)
    throw new CatalystError(
      `A snapshot cannot have the path "${textOf(unsafe.name)}".`,
      "SnapshotInvalid",
      "No file was changed.",
    );
  const writes = changes.flatMap(({ name, after }) => (after ? [{ name, ...after }] : []));
  const ids = writes.map(({ id }) => id);
  await requireBlobs(exact, ids);
  await refuseObstacles(repository, changes);
  remove(top, changes);
  const blobs = new BlobReader(exact, ids);
  try {
    for (const entry of writes) await write(top, entry, blobs);
  } finally {
    await blobs.close();
  }
  const look = lookIn(top);
  for (const folder of new Set(changes.flatMap(({ name }) => [".", ...foldersOf(name)])))
    if (look(folder)?.isDirectory()) syncFolder(fileAt(top, folder));
}

function remove(top: string, changes: Difference[]): void {
  const look = lookIn(top);
  for (const { name, after } of changes) {
    for (const gone of after ? [draftOf(name)] : [draftOf(name), name])
      if (look(gone)?.isDirectory() === false) fs.unlinkSync(fileAt(top, gone));
  }
  const needed = new Set(changes.flatMap(({ name, after }) => (after ? foldersOf(name) : [])));
  const emptied = new Set(changes.flatMap(({ name, after }) => (after ? [] : foldersOf(name))));
  for (const folder of [...emptied].sort().reverse()) {
    const path = fileAt(top, folder);
    if (!needed.has(folder) && look(folder)?.isDirectory() && fs.readdirSync(path).length === 0) fs.rmdirSync(path);
  }
}

async function write(top: string, { name, mode }: Entry & { name: Name }, blobs: BlobReader): Promise<void> {
  const [file, draft] = [fileAt(top, name), fileAt(top, draftOf(name))];
  for (const folder of foldersOf(name)) {
    // Each is looked at again, since on a disk that ignores case a link that was just written can have its name.
    if (!fs.lstatSync(fileAt(top, folder), { throwIfNoEntry: false })?.isDirectory()) fs.mkdirSync(fileAt(top, folder));
  }
  const present = fs.lstatSync(file, { throwIfNoEntry: false });
  try {
    if (mode === LINK) {
      const pieces: Buffer[] = [];
      await blobs.next((piece) => pieces.push(piece));
      fs.symlinkSync(Buffer.concat(pieces), draft);
    } else {
      const descriptor = fs.openSync(draft, "wx", mode === EXECUTABLE ? 0o777 : 0o666);
      try {
        if (present?.isFile()) fs.fchmodSync(descriptor, permissions(present.mode, mode === EXECUTABLE));
        await blobs.next((piece) => fs.writeFileSync(descriptor, piece));
        if (present?.isFile()) await outdate(present, descriptor);
        fs.fsyncSync(descriptor);
      } finally {
        fs.closeSync(descriptor);
      }
    }
    if (present?.isDirectory()) removeEmptyFolders(top, name);
    fs.renameSync(draft, file);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}

/** Python and others take a file for unchanged if its size is, and its time in whole seconds. */
async function outdate(present: fs.Stats, descriptor: number): Promise<void> {
  const secondOf = (stats: fs.Stats): number => Math.floor(stats.mtimeMs / 1000);
  const written = fs.fstatSync(descriptor);
  if (written.size !== present.size || secondOf(written) !== secondOf(present)) return;
  const next = new Date((secondOf(present) + 1) * 1000);
  await sleep(Math.min(1000, next.getTime() - Date.now()));
  fs.futimesSync(descriptor, next, next);
}

/** Git knows only whether a file is executable. The rest stays as it is, so that a private file stays private. */
function permissions(present: number, isExecutable: boolean): number {
  if (isExecutable === ((present & 0o100) !== 0)) return present & 0o777;
  return isExecutable ? (present & 0o666) | ((present & 0o044) >> 2) | 0o100 : present & 0o666;
}

function removeEmptyFolders(top: string, folder: Name): void {
  for (const child of fs.readdirSync(fileAt(top, folder), "latin1")) {
    if (fs.lstatSync(fileAt(top, `${folder}/${child}`)).isDirectory()) removeEmptyFolders(top, `${folder}/${child}`);
  }
  fs.rmdirSync(fileAt(top, folder));
}
