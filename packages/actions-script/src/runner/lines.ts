import fs from "node:fs";

// The script shares these objects and may replace their functions, so the originals are taken before it runs.
const { readSync, writeSync } = fs;
export const exit = process.exit.bind(process);

const DESCRIPTOR = 3;
const NEWLINE = 10;

/** Blocks until a whole line has come, which is what lets `get` be synchronous. */
export function readLine(): string {
  const chunks: Buffer[] = [];
  while (chunks.at(-1)?.at(-1) !== NEWLINE) {
    const chunk = Buffer.allocUnsafe(65536);
    const size = readSync(DESCRIPTOR, chunk);
    // Catalyst is gone, so nobody would record what the script does.
    if (size === 0) exit(125);
    chunks.push(chunk.subarray(0, size));
  }
  return Buffer.concat(chunks).toString();
}

export function writeLine(bytes: Buffer): void {
  for (let sent = 0; sent < bytes.length; ) sent += writeSync(DESCRIPTOR, bytes, sent);
}
