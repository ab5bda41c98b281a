import { closeSync, openSync, readSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { textFromBytes } from "@catalyst/definition/kit";

export interface Excerpt {
  /** From the project's folder. */
  path: string;
  text: string;
  /** Whether there is more. */
  cut: boolean;
}

/** The start or the end of a file within the project. */
export function readInside(root: string, file: string, limit: number, from: "start" | "end"): Excerpt | undefined {
  const read = readBytesInside(root, file, (size) =>
    from === "end" ? [Math.max(0, size - limit), size] : [0, Math.min(size, limit)],
  );
  return read && { path: read.path, text: textFromBytes(read.bytes, { lossy: true }), cut: read.size > limit };
}

/** Undefined unless it is an ordinary file inside the project, after links are followed. */
export function readBytesInside(
  root: string,
  file: string,
  stretchOf: (size: number) => [start: number, end: number],
): { path: string; bytes: Buffer; position: number; size: number } | undefined {
  try {
    const real = realpathSync(file);
    const path = relative(realpathSync(root), real);
    const stats = statSync(real);
    if (path.split(sep)[0] === ".." || isAbsolute(path) || !stats.isFile()) return undefined;
    const [position, end] = stretchOf(stats.size);
    const bytes = Buffer.alloc(end - position);
    const descriptor = openSync(real, "r");
    readSync(descriptor, bytes, { position });
    closeSync(descriptor);
    return { path: path.split(sep).join("/"), bytes, position, size: stats.size };
  } catch {
    return undefined;
  }
}
