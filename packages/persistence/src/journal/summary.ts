import { closeSync, existsSync, openSync, readFileSync, readSync } from "node:fs";
import { replaceFile } from "../atomic-write.js";
import { quietly } from "../disk.js";
import type { RunFiles } from "../layout.js";
import { within } from "../paths.js";
import { toJson } from "../snapshot.js";
import { isIntact, seal } from "./line.js";

export const SUMMARY = "summary.json";
const CHUNK_BYTES = 256 * 1024;
/** A summary that is not this many times smaller than its journal saves too little time for the room that it takes. */
const SMALLER_BY = 8;

/** The start of a journal, up to the end of a line. */
export interface Stretch {
  /** The number of its last event. */
  seq: number;
  bytes: number;
  lines: number;
  /** The CRC-32 of all of it. */
  checksum: number;
}

export const NOTHING: Stretch = { seq: 0, bytes: 0, lines: 0, checksum: 0 };

export interface Summary {
  covers: Stretch;
  data: unknown;
}

/** Undefined unless it is whole, and the journal begins with the very bytes that it was made from. So it hides no damage. */
export function readSummary({ folder, journal }: RunFiles): Summary | undefined {
  const path = within(folder, SUMMARY);
  if (!existsSync(path)) return undefined;
  return quietly(() => {
    const line = readFileSync(path).subarray(0, -1);
    if (!isIntact(line)) return undefined;
    const summary = JSON.parse(line.toString()) as Summary;
    return checksumOn(journal, NOTHING, summary.covers.bytes) === summary.covers.checksum ? summary : undefined;
  });
}

/** `earlier` is a stretch of this journal that need not be read again. It is not synced, since losing it loses nothing. */
export function writeSummary(
  { folder, journal }: RunFiles,
  data: unknown,
  { seq, bytes }: Pick<Stretch, "seq" | "bytes">,
  earlier: Stretch,
): Stretch {
  const json = toJson(data, "The summary");
  if (json.length * SMALLER_BY > bytes) return earlier;
  let { lines } = earlier;
  const checksum = checksumOn(journal, earlier, bytes, (chunk) => {
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
  });
  const covers = { seq, bytes, lines, checksum };
  replaceFile(within(folder, SUMMARY), seal(`"covers":${JSON.stringify(covers)},"data":${json}`), { sync: false });
  return covers;
}

function checksumOn(journal: string, from: Stretch, end: number, see?: (chunk: Buffer) => void): number {
  const { crc32 } = process.getBuiltinModule("node:zlib");
  const [buffer, descriptor] = [Buffer.allocUnsafe(CHUNK_BYTES), openSync(journal, "r")];
  try {
    let { checksum } = from;
    for (let at = from.bytes; at < end; ) {
      const chunk = buffer.subarray(0, readSync(descriptor, buffer, 0, Math.min(CHUNK_BYTES, end - at), at));
      if (chunk.length === 0) throw new RangeError(`${journal} is shorter than its summary says.`);
      checksum = crc32(chunk, checksum);
      see?.(chunk);
      at += chunk.length;
    }
    return checksum;
  } finally {
    closeSync(descriptor);
  }
}
