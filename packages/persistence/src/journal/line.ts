import { checksumOf } from "../checksum.js";

export const FORMAT = "catalyst-journal";
export const VERSION = 1;

const OPENING = '{"crc":"';
/** The length of `{"crc":"1234abcd",`. The checksum covers the rest of the line. */
const PREFIX_LENGTH = OPENING.length + 10;

/** Each byte in hex. `toString(16)` of a whole checksum takes longer than working it out. */
const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

export type Line = { kind: "event" | "mark"; seq: number };

function prefixOf(rest: string | Uint8Array): string {
  const sum = checksumOf(rest);
  return `${OPENING}${HEX[sum >>> 24]}${HEX[(sum >>> 16) & 255]}${HEX[(sum >>> 8) & 255]}${HEX[sum & 255]}",`;
}

export function seal(fields: string): string {
  const rest = `${fields}}`;
  return `${prefixOf(rest)}${rest}\n`;
}

export function headerLine(startTime: number): string {
  return seal(`"format":"${FORMAT}","version":${VERSION},"startTime":"${new Date(startTime).toISOString()}"`);
}

export function eventLine(seq: number, json: string, blobs?: string): string {
  return seal(`"seq":${seq},"event":${json}${blobs ? `,"blobs":${blobs}` : ""}`);
}

/** Written only after a sync, so it proves that all before it was once safely on disk. */
export function markLine(seq: number): string {
  return seal(`"synced":${seq}`);
}

export function isIntact(line: Buffer): boolean {
  return line.toString("latin1", 0, PREFIX_LENGTH) === prefixOf(line.subarray(PREFIX_LENGTH));
}

/** Undefined for a damaged line. */
export function classify(line: Buffer): Line | undefined {
  const match =
    isIntact(line) && /^"(seq|synced)":(\d+)/.exec(line.toString("latin1", PREFIX_LENGTH, PREFIX_LENGTH + 30));
  return match ? { kind: match[1] === "seq" ? "event" : "mark", seq: Number(match[2]) } : undefined;
}

/** Also finds a mark that damage to a line end has joined to the line before it. */
export function endsWithMark(line: Buffer): boolean {
  return classify(line.subarray(Math.max(0, line.lastIndexOf(OPENING))))?.kind === "mark";
}
