import fs from "node:fs";
import paths from "node:path";
import { atomicFiles } from "@catalyst/definition/kit";
import { within } from "./paths.js";
import { uniqueName } from "./unique.js";

export const { replaceFile, makeFolder, syncNames } = atomicFiles(fs, { dirname: paths.dirname, join: within });

/** Writes a whole file or nothing, making its folders. A file that is replaced keeps its permissions. */
export async function atomicWrite(path: string, content: string | Uint8Array): Promise<void> {
  replaceFile(paths.resolve(path), content, { sync: true });
}

export function temporaryName(path: string): string {
  return `${path}.tmp-${uniqueName()}`;
}
