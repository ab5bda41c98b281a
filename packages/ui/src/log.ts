import { stripVTControlCharacters } from "node:util";
import type { OutputStream, RunReport } from "@catalyst/definition";
import { readBytesInside } from "./project-files.js";

/** A stretch of a step's output. `from`, `to` and `size` count bytes. */
export interface LogPiece {
  text: string;
  from: number;
  to: number;
  size: number;
}

const PIECE = 1_000_000;
const LINE_END = 0x0a;

/** The piece that begins at `from`, or else the one that ends at `before` or at the end. It splits no character. */
export function logOf(
  root: string,
  { steps }: RunReport,
  wanted: { step: string; attempt: number; stream: OutputStream; from?: number; before?: number },
): LogPiece {
  const step = steps.find(({ path }) => path === wanted.step);
  const file = step?.attempts[wanted.attempt]?.logFile;
  const read =
    file === undefined
      ? undefined
      : readBytesInside(root, `${file}.${wanted.stream}.log`, (size) => {
          const end = Math.min(wanted.from === undefined ? (wanted.before ?? size) : wanted.from + PIECE, size);
          return [Math.min(wanted.from ?? Math.max(0, end - PIECE), end), end];
        });
  if (!read) return { text: "", from: 0, to: 0, size: 0 };
  const { bytes, position, size } = read;
  const start = wanted.from === undefined && position > 0 ? firstWhole(bytes) : 0;
  const mayGoOn = position + bytes.length < size || step?.status === "running";
  const end = wanted.before === undefined && mayGoOn ? Math.max(start, endOfWhole(bytes)) : bytes.length;
  const text = stripVTControlCharacters(bytes.toString("utf8", start, end));
  return { text, from: position + start, to: position + end, size };
}

const continues = (byte = 0): boolean => (byte & 0xc0) === 0x80;

/** Where the first whole line begins, or else the first whole character. */
function firstWhole(bytes: Buffer): number {
  const line = bytes.indexOf(LINE_END) + 1;
  if (line > 0 && line < bytes.length) return line;
  let at = 0;
  while (at < 3 && continues(bytes[at])) at++;
  return at;
}

/** Before a last character that is not all there yet. */
function endOfWhole(bytes: Buffer): number {
  let last = bytes.length - 1;
  while (last > bytes.length - 4 && continues(bytes[last])) last--;
  const lead = bytes[last] ?? 0;
  const length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 1;
  return last + length > bytes.length ? last : bytes.length;
}
