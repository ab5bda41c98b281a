import { readdirSync, readFileSync, statSync } from "node:fs";
import { isCatalystError, StateError } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";

const FULL = ["StateDiskFull", "Free some space or raise the limit, then resume the run."] as const;
const DENIED = ["StatePermissionDenied", "Give this user access to the folder, then try again."] as const;
const CAUSES: Record<string, readonly [code: string, guidance: string]> = {
  ENOSPC: FULL,
  EDQUOT: FULL,
  EFBIG: FULL,
  EACCES: DENIED,
  EPERM: DENIED,
  EROFS: ["StateReadOnly", "Make the folder writable, or copy the project to one that is, then try again."],
};

export function errnoOf(error: unknown): string {
  return String((error as NodeJS.ErrnoException).code);
}

/** Runs file operations. A failure becomes a `StateError` that begins "Cannot <task>". */
export function onDisk<T>(task: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (isCatalystError(error)) throw error;
    const [code, guidance] = CAUSES[errnoOf(error)] ?? ["StateAccessFailed", "Fix the cause, then try again."];
    throw new StateError(`Cannot ${task}: ${messageOf(error)}`, code, guidance, error);
  }
}

/** Undefined if `work` fails with one of these codes. */
export function unless<T>(codes: readonly string[], work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (codes.includes(errnoOf(error))) return undefined;
    throw error;
  }
}

export function ifPresent<T>(work: () => T): T | undefined {
  return unless(["ENOENT"], work);
}

/** Undefined for a file that is not there, which is usual. It looks first, since making an error is slow. */
export function textIfPresent(path: string): string | undefined {
  return sizeOf(path) === undefined ? undefined : ifPresent(() => readFileSync(path, "utf8"));
}

/** For tidying up, whose failure must not hide the result or the error that matters. */
export function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Tries again if a file or folder vanishes midway, as when a parallel step is cleaning the tree just then. */
export function despiteCleaning<T>(work: () => T): T {
  for (let tries = 1; ; tries++) {
    try {
      return work();
    } catch (error) {
      if (errnoOf(isCatalystError(error) ? (error.cause ?? error) : error) !== "ENOENT" || tries === 20) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, tries);
    }
  }
}

/** Undefined for a file that is not there. */
export function sizeOf(path: string): number | undefined {
  return unless(["ENOTDIR"], () => statSync(path, { throwIfNoEntry: false }))?.size;
}

/** Sorted, and empty for a folder that is not there. */
export function namesIn(folder: string): string[] {
  return sizeOf(folder) === undefined ? [] : (ifPresent(() => readdirSync(folder))?.sort() ?? []);
}
