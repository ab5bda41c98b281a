// Reading an agent's own settings, and adding to them.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isRecord } from "@catalyst/definition/kit";

export function anyExists(folder: string, names: string[]): boolean {
  return names.some((name) => existsSync(join(folder, name)));
}

export function inFolder(folder: string, names: string[]): string[] {
  return names.map((name) => join(folder, name));
}

/** Empty for a file that is missing or cannot be read, which is for the agent to complain of. */
export function textOrNothing(file: string): string {
  try {
    return readFileSync(file, "utf8").replace(/^\uFEFF/, "");
  } catch {
    return "";
  }
}

/** JSON with comments, as these agents allow it. */
export async function settingsIn(text: string | undefined): Promise<unknown> {
  return text?.trim() ? (await import("jsonc-parser")).parse(text) : {};
}

/** Maps are merged at every depth, lists are joined, and otherwise ours wins. */
export function merged(theirs: unknown, ours: unknown): unknown {
  if (Array.isArray(theirs) && Array.isArray(ours)) return [...theirs, ...ours];
  if (!isRecord(theirs) || !isRecord(ours)) return ours ?? theirs;
  return Object.fromEntries(Object.keys({ ...theirs, ...ours }).map((key) => [key, merged(theirs[key], ours[key])]));
}

export function valueAt(data: unknown, ...path: string[]): unknown {
  return path.reduce((inner, key) => (isRecord(inner) ? inner[key] : undefined), data);
}

/** The servers that a settings file names as a model's address. */
export function addressesIn(text: string): string[] {
  return Array.from(
    text.matchAll(/^[^#\n]*?base_?url["']?\s*[=:]\s*["']?(https?:\/\/[^\s"'{$]+)/gim),
    ([, url = ""]) => url,
  );
}

/** An agent's own names for the listed tools. */
export function namesFor(tools: string[], own: Record<string, string[]>): string[] {
  return [...new Set(tools.flatMap((tool) => own[tool] ?? []))];
}
