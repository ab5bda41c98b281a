import type { Stats } from "node:fs";
import { lstat, readFile, stat } from "node:fs/promises";
import { dirname, resolve, sep } from "node:path";
import { type ActionContext, CatalystError, isCatalystError } from "@catalyst/definition";
import { messageOf, pathInProject } from "@catalyst/definition/kit";

export interface Written {
  path: string;
  bytesWritten: number;
}

type Fault = readonly [code: string, reason: string, guidance: string];

const READING = ["read", "list", "look at"];
const DENIED: Fault = ["FilePermissionDenied", "permission is denied", "Check its permissions, and its folder's."];
const FULL: Fault = ["FileDiskFull", "there is no room for it", "Free some space, then resume the run."];
const FOLDER: Fault = ["FileInvalidPath", "it is a folder", "Give the path of a file."];
const NOT_A_FOLDER: Fault = ["FileInvalidPath", "a file stands where a folder should", "Check each part of the path."];
const FAULTS: Record<string, Fault> = {
  ENOENT: [
    "FileNotFound",
    "it does not exist",
    "Check the path. A relative one starts at the step's working directory.",
  ],
  EACCES: DENIED,
  EPERM: DENIED,
  EROFS: ["FilePermissionDenied", "the file system is read-only", "Choose another place."],
  ENOSPC: FULL,
  EDQUOT: FULL,
  EFBIG: FULL,
  EISDIR: FOLDER,
  ENOTDIR: NOT_A_FOLDER,
  EEXIST: NOT_A_FOLDER,
  ENAMETOOLONG: ["FileInvalidPath", "its name is too long", "Use a shorter name."],
  ELOOP: ["FileInvalidPath", "its links form a loop", "Repair the links."],
};

/** The file or folder that a step names. Every failure is a `CatalystError` that names it. */
export class Target {
  readonly absolute: string;
  /** Relative to the project where it is inside it, so that it is still right in another clone. */
  readonly shown: string;

  constructor(
    path: string,
    private readonly context: ActionContext,
  ) {
    // An empty value must not come to mean the working directory.
    if (path.trim() === "" || path.includes("\0")) {
      const guidance = "Check the value that it was made from.";
      throw new CatalystError(`${JSON.stringify(path)} is not a path.`, "FileInvalidPath", guidance);
    }
    this.absolute = resolve(context.cwd, path);
    this.shown = pathInProject(context.root, this.absolute);
  }

  async attempt<T>(verb: string, work: () => Promise<T>): Promise<T> {
    // Deleting a link does not follow it, and looking at one reads nothing.
    const followed = verb === "delete" || verb === "look at" ? dirname(this.absolute) : this.absolute;
    const refusal = this.context.guard?.linkRefusal(followed, READING.includes(verb) ? "read" : "write");
    if (refusal)
      throw this.fault(verb, ["FileLinkRefused", refusal, 'Remove the link, or give this step "sandbox: false".']);
    try {
      return await work();
    } catch (error) {
      if (isCatalystError(error) || this.context.signal.aborted) throw error;
      const other: Fault = ["FileAccessFailed", messageOf(error), "Fix the cause, then resume the run."];
      throw this.fault(verb, FAULTS[errnoOf(error)] ?? other, error);
    }
  }

  fault(verb: string, [code, reason, guidance]: Fault, cause?: unknown): CatalystError {
    return new CatalystError(`Cannot ${verb} ${this.shown}: ${reason}.`, code, guidance, cause);
  }

  /** Undefined when nothing is there. With `link`, a link is described and not followed. */
  stats({ link = false } = {}): Promise<Stats | undefined> {
    return this.attempt("look at", () =>
      (link ? lstat : stat)(this.absolute).catch((error: unknown) => {
        if (errnoOf(error) === "ENOENT" || errnoOf(error) === "ENOTDIR") return undefined;
        throw error;
      }),
    );
  }

  read(): Promise<Buffer> {
    const { limits, signal } = this.context;
    return this.attempt("read", async () => {
      const stats = await stat(this.absolute);
      if (stats.isDirectory()) throw this.fault("read", FOLDER);
      // A pipe or a device may never end.
      if (!stats.isFile())
        throw this.fault("read", ["FileInvalidPath", "it is not a regular file", "Read it with bash."]);
      if (stats.size > limits.valueBytes) {
        const reason = `its ${stats.size} bytes are more than the limit of ${limits.valueBytes}`;
        const guidance = "Pass its path on instead, or raise limits.valueBytes in .xe/config.yaml.";
        throw this.fault("read", ["FileTooLarge", reason, guidance]);
      }
      return readFile(this.absolute, { signal });
    });
  }

  async write(bytes: Uint8Array): Promise<Written> {
    await this.attempt("write", () => this.context.writeFile(this.absolute, bytes));
    return { path: this.shown, bytesWritten: bytes.length };
  }

  /** Systems differ in how they refuse a folder, so this says it for all of them. */
  async refuseFolder(verb: string): Promise<void> {
    if ((await this.stats({ link: true }))?.isDirectory()) throw this.fault(verb, FOLDER);
  }
}

export function withSlashes(path: string): string {
  return path.split(sep).join("/");
}

function errnoOf(error: unknown): string {
  return String((error as NodeJS.ErrnoException).code);
}
