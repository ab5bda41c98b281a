import fs, { readFileSync, type Stats, statSync } from "node:fs";
import paths, { isAbsolute, relative, sep } from "node:path";
import { atomicFiles, parseJson, stringifyJson, textFromBytes } from "@catalyst/definition/kit";

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** A file's text, however an editor saved it. Undefined if there is no such file. */
export function readText(path: string): string | undefined {
  if (!statOf(path)?.isFile()) return undefined;
  return textFromBytes(readFileSync(path), { lossy: true }).replace(/\r\n?/g, "\n");
}

/** Undefined for a file that is missing or damaged. */
export function readJson(path: string): unknown {
  try {
    return parseJson(readText(path) ?? "");
  } catch {
    return undefined;
  }
}

/** Writes a whole file or nothing. */
export function writeWhole(path: string, text: string): void {
  if (readText(path) !== text) atomicFiles(fs, paths).replaceFile(path, text, { sync: true });
}

export function writeJson(path: string, value: unknown): void {
  writeWhole(path, `${stringifyJson(value, null, 2)}\n`);
}

/** Relative to `folder` where it is inside, so that it holds in another clone. */
export function pathFrom(folder: string, path: string): string {
  const inside = relative(folder, path);
  return inside.split(sep)[0] === ".." || isAbsolute(inside) ? path : inside.split(sep).join("/") || ".";
}
