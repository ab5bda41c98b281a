import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { onDisk } from "../disk.js";

const CHUNK_BYTES = 256 * 1024;
const [LF, CR] = [10, 13];

export interface RawLine {
  /** Without its line end. */
  bytes: Buffer;
  number: number;
  /** The offset just past it and its line end. */
  end: number;
  terminated: boolean;
}

/** The lines that are not blank, a chunk at a time, up to the size that the file had at the start. */
export function* rawLines(path: string, after = { bytes: 0, lines: 0 }): Generator<RawLine> {
  const task = `read ${path}`;
  const descriptor = onDisk(task, () => openSync(path, "r"));
  try {
    const { size } = fstatSync(descriptor);
    let rest = Buffer.alloc(0);
    let [position, number] = [Math.min(after.bytes, size), after.lines];
    for (let last = false; !last; ) {
      const chunk = Buffer.allocUnsafe(Math.min(Math.max(CHUNK_BYTES, rest.length), size - position));
      const count = onDisk(task, () => readSync(descriptor, chunk, 0, chunk.length, position));
      position += count;
      last = count === 0 || position === size;
      const data = Buffer.concat([rest, chunk.subarray(0, count)]);
      let from = 0;
      while (from < data.length) {
        const lineFeed = data.indexOf(LF, from);
        if (lineFeed < 0 && !last) break;
        const stop = lineFeed < 0 ? data.length : lineFeed;
        const bytes = data.subarray(from, stop > from && data[stop - 1] === CR ? stop - 1 : stop);
        from = Math.min(stop + 1, data.length);
        number++;
        if (bytes.length > 0) yield { bytes, number, end: position - data.length + from, terminated: lineFeed >= 0 };
      }
      rest = data.subarray(from);
    }
  } finally {
    closeSync(descriptor);
  }
}
