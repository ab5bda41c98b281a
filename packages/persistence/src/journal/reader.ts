import { existsSync } from "node:fs";
import { type JournalEvent, StateError } from "@catalyst/definition";
import { quietly } from "../disk.js";
import type { RunFiles } from "../layout.js";
import { type BlobReference, restoreBlobs } from "./blobs.js";
import { classify, endsWithMark, FORMAT, isIntact, type Line, VERSION } from "./line.js";
import { type RawLine, rawLines } from "./raw-lines.js";
import { NOTHING, type Stretch } from "./summary.js";

/** Where the sound part of a journal ends. */
export interface JournalEnd {
  seq: number;
  bytes: number;
  terminated: boolean;
}

/** `after` is a stretch that is known to be sound, and is passed over. */
export function* readEvents({ journal, folder }: RunFiles, after?: Stretch): Generator<JournalEvent> {
  if (!existsSync(journal)) return;
  for (const [{ bytes, number }, line] of soundLines(journal, after)) {
    if (line.kind !== "event") continue;
    const { event, blobs } = JSON.parse(bytes.toString()) as { event: unknown; blobs?: BlobReference[] };
    yield (blobs ? restoreBlobs(event, blobs, folder, `Line ${number} of ${journal}`) : event) as JournalEvent;
  }
}

export function findEnd(journal: string, after = NOTHING): JournalEnd {
  let found = { seq: after.seq, bytes: after.bytes, terminated: true };
  for (const [{ end, terminated }, { seq }] of soundLines(journal, after)) found = { seq, bytes: end, terminated };
  return found;
}

/** When the run began, by its journal's header. */
export function readStartTime(journal: string): number {
  const [header] = rawLines(journal);
  return checkHeader(header, journal);
}

/** The header and the lines after it, up to the first damage. Throws if a later mark shows that it had been synced. */
export function* soundLines(journal: string, after: Stretch = NOTHING): Generator<[RawLine, Line]> {
  let seq = after.bytes > 0 ? after.seq : undefined;
  let damaged: number | undefined;
  for (const raw of rawLines(journal, after)) {
    if (seq === undefined) {
      checkHeader(raw, journal);
      seq = 0;
      yield [raw, { kind: "mark", seq }];
      continue;
    }
    const line = damaged === undefined ? classify(raw.bytes) : undefined;
    if (line && line.seq === (line.kind === "event" ? seq + 1 : seq)) {
      seq = line.seq;
      yield [raw, line];
      continue;
    }
    damaged ??= raw.number;
    if (endsWithMark(raw.bytes)) throw damage(journal, damaged);
  }
  if (seq === undefined) throw damage(journal, 1);
}

function checkHeader(raw: RawLine | undefined, journal: string): number {
  const text = raw?.bytes.toString().replace(/^\uFEFF/, "") ?? "";
  const header = quietly(() => JSON.parse(text) as { format?: string; version: number; startTime: string } | null);
  if (header?.format === FORMAT && header.version > VERSION) {
    throw new StateError(
      `Line 1 of ${journal} gives format version ${header.version}, and this Catalyst reads only up to ${VERSION}.`,
      "JournalTooNew",
      "Upgrade Catalyst, then try again. Nothing was changed.",
    );
  }
  if (header?.format !== FORMAT || !isIntact(Buffer.from(text))) throw damage(journal, 1);
  return Date.parse(header.startTime);
}

function damage(journal: string, line: number): StateError {
  return new StateError(
    `Line ${line} of ${journal} is damaged or out of order.`,
    "JournalDamaged",
    "Restore the file from git or a backup, then try again. Nothing was changed.",
  );
}
