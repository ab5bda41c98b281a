import * as fs from "node:fs";
import paths from "node:path";
import { CatalystError } from "@catalyst/definition";
import { atomicFiles } from "@catalyst/definition/kit";
import type { Name } from "./names.js";
import type { Repository } from "./repository.js";
import type { Snapshot } from "./types.js";

/** Says that a checkout shows a gate other files than its own. It is on disk before any file changes. */
export interface SwapMark {
  runId: string;
  pid: number;
  /** The checkout's own files. */
  own: Snapshot;
  /** The tree that stands in their place. */
  shown: string;
  /** What is in no snapshot or in an overlay's way, and waits in the git folder under its number in this list. */
  moved: Name[];
  /** The outermost files and folders that an overlay has added. */
  added: Name[];
}

const { replaceFile } = atomicFiles(fs, paths);
/** The marks that this process holds. Another with its number is of an earlier process, as in a container. */
const held = new Set<string>();

export function readMark(repository: Repository): SwapMark | undefined {
  const file = fileOf(repository);
  return fs.existsSync(file) ? (JSON.parse(fs.readFileSync(file, "utf8")) as SwapMark) : undefined;
}

/** Whether the gate is still at work. */
export function isHeld(repository: Repository, { pid }: SwapMark): boolean {
  if (pid === process.pid) return held.has(fileOf(repository));
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Gives the time by the disk's own clock. */
export function writeMark(repository: Repository, mark: SwapMark): number {
  const file = fileOf(repository);
  const other = held.has(file) && readMark(repository)?.own.tree === mark.own.tree ? undefined : readMark(repository);
  if (other) throw inUse(other);
  replaceFile(file, JSON.stringify(mark), { sync: true });
  held.add(file);
  return fs.statSync(file).mtimeMs;
}

export function letGoOfMark(repository: Repository, { isDone }: { isDone: boolean }): void {
  held.delete(fileOf(repository));
  if (isDone) fs.rmSync(fileOf(repository), { force: true });
}

export function inUse({ runId }: SwapMark): CatalystError {
  return new CatalystError(
    `A gate of the run ${runId} has put other files in this folder for as long as it runs.`,
    "SharedFolder",
    "Resume when that gate has ended. Work that runs beside such a gate, or within it, needs a worktree of its own.",
  );
}

function fileOf({ privateDir }: Repository): string {
  return paths.join(privateDir, "swap.json");
}
