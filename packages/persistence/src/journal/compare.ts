import { closeSync, openSync, readSync } from "node:fs";
import { isCatalystError } from "@catalyst/definition";
import { sizeOf } from "../disk.js";
import { classify } from "./line.js";
import { rawLines } from "./raw-lines.js";
import { soundLines } from "./reader.js";

const CHUNK_BYTES = 256 * 1024;
/** Holds a journal's last few events, each with its time and checksum. */
const END_BYTES = 4096;

/** Whether `journal` is sound, and has every event that `other` has. `other` may be damaged, as by a merge conflict. */
export function continues(journal: string, other: string): boolean {
  const ours = checksumsOf(journal);
  if (!ours) return false;
  const theirs = checksumsOf(other);
  if (theirs) return theirs.every((checksum, seq) => ours[seq] === checksum);
  // What is left of a damaged copy counts as far as a mark vouches for it.
  let differs = false;
  for (const { bytes } of rawLines(other)) {
    const line = classify(bytes);
    if (line?.kind === "event") differs ||= ours[line.seq] !== checksumIn(bytes);
    else if (line && (differs || line.seq >= ours.length)) return false;
  }
  return true;
}

/** The quick form of `continues`, for a `journal` that is trusted to be sound: it has the end of `other` in the same place. */
export function hasEndOf(journal: string, other: string): boolean {
  const size = sizeOf(other) ?? 0;
  return haveSameRange(journal, other, Math.max(0, size - END_BYTES), size);
}

export function haveSameBytes(one: string, other: string): boolean {
  const size = sizeOf(one);
  return size !== undefined && size === sizeOf(other) && haveSameRange(one, other, 0, size);
}

function haveSameRange(one: string, other: string, start: number, end: number): boolean {
  const buffers = [one, other].map(() => Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - start))) as [Buffer, Buffer];
  for (let at = start; at < end; at += CHUNK_BYTES) {
    const length = Math.min(CHUNK_BYTES, end - at);
    if (!read(one, buffers[0], at, length).equals(read(other, buffers[1], at, length))) return false;
  }
  return true;
}

function read(path: string, buffer: Buffer, position: number, length: number): Buffer {
  const descriptor = openSync(path, "r");
  try {
    return buffer.subarray(0, readSync(descriptor, buffer, 0, length, position));
  } finally {
    closeSync(descriptor);
  }
}

/** The checksum of each event, by its number. Undefined for a damaged journal. */
function checksumsOf(journal: string): string[] | undefined {
  const checksums = [""];
  try {
    for (const [{ bytes }, { kind }] of soundLines(journal)) if (kind === "event") checksums.push(checksumIn(bytes));
    return checksums;
  } catch (error) {
    if (isCatalystError(error) && error.code === "JournalDamaged") return undefined;
    throw error;
  }
}

function checksumIn(line: Buffer): string {
  return line.toString("latin1", 8, 16);
}
