import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { StateError } from "@catalyst/definition";
import { replaceFile } from "../atomic-write.js";
import { ifPresent, onDisk, textIfPresent } from "../disk.js";

const BLOB_BYTES = 64 * 1024;
/** Deep enough to reach a step's output, so that each mention of it shares one file. */
const SEARCH_DEPTH = 8;

/** Kept beside the event and not in it, so that no value can pass for one. */
export interface BlobReference {
  at: string[];
  sha256: string;
}

type Container = Record<string, unknown>;

export function isLarge(json: string): boolean {
  return json.length * 3 > BLOB_BYTES && Buffer.byteLength(json) > BLOB_BYTES;
}

/** Takes the large values out of an event, innermost first, leaving null in their place. */
export function extractBlobs(json: string, blobs: Map<string, string>): { json: string; references: BlobReference[] } {
  const references: BlobReference[] = [];
  const shrink = (value: unknown, text: string, at: string[]): string | undefined => {
    let rest = text;
    if (typeof value === "object" && at.length < SEARCH_DEPTH) {
      for (const [key, inner] of Object.entries(value as Container)) {
        const innerText = JSON.stringify(inner);
        if (isLarge(innerText) && !shrink(inner, innerText, [...at, key])) (value as Container)[key] = null;
      }
      rest = JSON.stringify(value);
    }
    if (!isLarge(rest)) return rest;
    const sha256 = hashOf(rest);
    blobs.set(sha256, rest);
    references.push({ at, sha256 });
    return undefined;
  };
  return { json: shrink(JSON.parse(json), json, []) ?? "null", references };
}

/** A file of that name is trusted only if it holds the content, so writing a value again repairs its blob. */
export function writeBlob(folder: string, sha256: string, json: string, sync: boolean): void {
  const path = blobPath(folder, sha256);
  if (textIfPresent(path) !== json) replaceFile(path, json, { sync });
}

/** Whether a blob's file still has the hash that it is named by. */
export function isSoundBlob(path: string): boolean {
  return basename(path) === `${hashOf(readFileSync(path))}.json`;
}

/** `citedBy` names the journal's line. */
export function restoreBlobs(event: unknown, references: BlobReference[], folder: string, citedBy: string): unknown {
  const holder: Container = { event };
  for (const { at, sha256 } of references.toReversed()) {
    let [parent, key] = [holder, "event"];
    for (const part of at) {
      [parent, key] = [parent[key] as Container, part];
      if (!Object.hasOwn(Object(parent), key))
        throw blobError(citedBy, sha256, "has no place in its event", "JournalDamaged");
    }
    parent[key] = readBlob(blobPath(folder, sha256), sha256, citedBy);
  }
  return holder.event;
}

function readBlob(path: string, sha256: string, citedBy: string): unknown {
  const bytes = onDisk(`read ${path}`, () => ifPresent(() => readFileSync(path)));
  if (!bytes) throw blobError(citedBy, path, "is missing", "BlobMissing");
  if (hashOf(bytes) !== sha256) throw blobError(citedBy, path, "has been changed", "BlobDamaged");
  return JSON.parse(bytes.toString());
}

function blobError(citedBy: string, blob: string, fault: string, code: string): StateError {
  const guidance = "Restore the run's whole folder from git or a backup, then try again. Nothing was changed.";
  return new StateError(`${citedBy} needs the value ${blob}, which ${fault}.`, code, guidance);
}

function blobPath(folder: string, sha256: string): string {
  return join(folder, "blobs", `${sha256}.json`);
}

function hashOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}
