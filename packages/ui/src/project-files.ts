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

/** The start or the end of a file. Undefined unless it is an ordinary file inside the project, after links are followed. */
export function readInside(root: string, file: string, limit: number, from: "start" | "end"): Excerpt | undefined {
  try {
    const real = realpathSync(file);
    const path = relative(realpathSync(root), real);
    const stats = statSync(real);
    if (path.split(sep)[0] === ".." || isAbsolute(path) || !stats.isFile()) return undefined;
    const bytes = Buffer.alloc(Math.min(stats.size, limit));
    const descriptor = openSync(real, "r");
    readSync(descriptor, bytes, { position: from === "end" ? stats.size - bytes.length : 0 });
    closeSync(descriptor);
    return { path: path.split(sep).join("/"), text: textFromBytes(bytes, { lossy: true }), cut: stats.size > limit };
  } catch {
    return undefined;
  }
}
