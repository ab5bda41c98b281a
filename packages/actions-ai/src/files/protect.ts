import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { resolve } from "node:path";

/** A hash of each file, by its path from the working directory. */
export type Fingerprints = Record<string, string>;

/** What running the tests leaves behind is no change to them. */
const IGNORED = ["**/.git/**", "**/__pycache__/**", "**/.pytest_cache/**"];

export async function fingerprints(globs: string[], cwd: string): Promise<Fingerprints> {
  const { glob } = await import("tinyglobby");
  const packages = globs.some((pattern) => pattern.includes("node_modules")) ? [] : ["**/node_modules/**"];
  const files = await glob(globs, { cwd, dot: true, ignore: [...IGNORED, ...packages] });
  const hashes: [string, string][] = [];
  for (const file of files.sort()) hashes.push([file, await hashOf(resolve(cwd, file))]);
  return Object.fromEntries(hashes);
}

export function changedFiles(before: Fingerprints, after: Fingerprints): string[] {
  return Object.keys({ ...before, ...after }).filter((file) => before[file] !== after[file]);
}

async function hashOf(file: string): Promise<string> {
  const hash = createHash("sha256");
  try {
    for await (const chunk of createReadStream(file)) hash.update(chunk);
  } catch {
    return "unreadable";
  }
  return hash.digest("base64url");
}
