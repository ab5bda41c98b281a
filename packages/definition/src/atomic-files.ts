/** The part of `node:fs` that is needed. It is handed in, since this package imports nothing. */
export interface FileSystem {
  statSync(path: string, options: { throwIfNoEntry: false }): { mode: number; uid: number; gid: number } | undefined;
  mkdirSync(path: string): unknown;
  openSync(path: string, flags: string, mode?: number): number;
  fchownSync(descriptor: number, uid: number, gid: number): void;
  fchmodSync(descriptor: number, mode: number): void;
  writeFileSync(descriptor: number, content: string | Uint8Array): void;
  fsyncSync(descriptor: number): void;
  closeSync(descriptor: number): void;
  renameSync(from: string, to: string): void;
  unlinkSync(path: string): void;
}

/** The part of `node:path` that is needed. */
export interface Paths {
  dirname(path: string): string;
  join(...parts: string[]): string;
}

export interface AtomicFiles {
  /**
   * Writes a whole file or nothing, making its folders. A file that is replaced keeps its owner and permissions. With
   * `sync`, the content and every new name on the way to it would survive a power cut. Throws the system's own errors.
   */
  replaceFile(path: string, content: string | Uint8Array, options: { sync: boolean }): void;
  /** Makes a folder and its parents, and gives those that it made. */
  makeFolder(path: string): string[];
  /** Makes the names of these new files and folders survive a power cut. */
  syncNames(paths: string[]): void;
}

/** Windows and some network file systems cannot sync a folder, and one that may not be listed cannot be opened. */
const CANNOT_SYNC_FOLDER = ["EISDIR", "EPERM", "EACCES", "EINVAL", "ENOTSUP"];

/** For code outside a step, as `atomicFiles(fs, path)`. A step has `context.writeFile`, which is made of this. */
export function atomicFiles(fs: FileSystem, { dirname, join }: Paths): AtomicFiles {
  function withOpen(descriptor: number, work: (descriptor: number) => void): void {
    try {
      work(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  }

  // Not `recursive`, with which Node 20 reports a read-only disk as a missing folder.
  function makeFolder(path: string): string[] {
    if (fs.statSync(path, { throwIfNoEntry: false })) return [];
    const made = dirname(path) === path ? [] : makeFolder(dirname(path));
    ignoring(["EEXIST"], () => fs.mkdirSync(path));
    return [...made, path];
  }

  function syncNames(paths: string[]): void {
    for (const path of paths) {
      ignoring(CANNOT_SYNC_FOLDER, () => withOpen(fs.openSync(dirname(path), "r"), (folder) => fs.fsyncSync(folder)));
    }
  }

  function replaceFile(path: string, content: string | Uint8Array, { sync }: { sync: boolean }): void {
    const made = makeFolder(dirname(path));
    const existing = fs.statSync(path, { throwIfNoEntry: false });
    // Not the file's own name with an ending, since that may already be as long as a name can be.
    const draft = join(dirname(path), `.catalyst.tmp-${randomName()}${randomName()}`);
    try {
      withOpen(fs.openSync(draft, "wx", existing?.mode), (descriptor) => {
        if (existing) {
          // Only root may give a file away; for anyone else it becomes their own.
          ignoring("any", () => fs.fchownSync(descriptor, existing.uid, existing.gid));
          fs.fchmodSync(descriptor, existing.mode);
        }
        fs.writeFileSync(descriptor, content);
        if (sync) fs.fsyncSync(descriptor);
      });
      fs.renameSync(draft, path);
    } catch (error) {
      ignoring("any", () => fs.unlinkSync(draft));
      throw error;
    }
    // Only now, since one sync of a file system's own journal often covers them all.
    if (sync) syncNames([...made, path]);
  }

  return { replaceFile, makeFolder, syncNames };
}

function randomName(): string {
  return Math.floor(Math.random() * 2 ** 52).toString(36);
}

function ignoring(codes: string[] | "any", work: () => unknown): void {
  try {
    work();
  } catch (error) {
    if (codes !== "any" && !codes.includes(String(Object(error).code))) throw error;
  }
}
