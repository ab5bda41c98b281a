import { lstatSync, type Stats } from "node:fs";
import { resolve } from "node:path";
import type { Git } from "./git.js";

/** Matches the runs of every project in a repository. */
export const RUNS = ":(top,glob)**/.xe/runs/**";
const NOT_RUNS = ":(top,glob,exclude)**/.xe/runs/**";
const PATTERN = /^:|[*?[]/;

/** Each path as git should read it. One that names a file is that file, even if it is called `[id].tsx`. */
export async function pathspecsOf(git: Git, paths: string[] | undefined): Promise<string[]> {
  const pathspecs: string[] = [];
  for (const path of paths ?? []) {
    const literal = `:(literal)${path}`;
    const isName = !PATTERN.test(path) || statOf(git, path) || (await statusOf(git, [literal])).length > 0;
    pathspecs.push(isName ? literal : path);
  }
  return paths ? pathspecs : [":/"];
}

/** The end of a command that works on these pathspecs, and never on a run's files. */
export function limitedTo(pathspecs: string[]): string[] {
  return ["--", ...pathspecs, NOT_RUNS];
}

export function isExclusion(pathspec: string): boolean {
  return /^:(\/?[!^]|\([^)]*exclude)/.test(pathspec);
}

/** Undefined if nothing is there. */
export function statOf(git: Git, path: string): Stats | undefined {
  try {
    return lstatSync(resolve(git.cwd, path));
  } catch {
    return undefined;
  }
}

/** The changed files, each with git's two letters for the index and the working tree. */
export async function statusOf(git: Git, pathspecs: string[]): Promise<{ letters: string; path: string }[]> {
  const args = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", ...limitedTo(pathspecs)];
  return (await git.fields(args)).map((entry) => ({
    letters: entry.toString("latin1", 0, 2),
    path: nameOf(entry.subarray(3)),
  }));
}

/** A value is text, so a name that is not UTF-8 is written as git writes it: `"caf\351.txt"`. */
export function nameOf(bytes: Buffer): string {
  const text = bytes.toString();
  if (Buffer.from(text).equals(bytes)) return text;
  const octal = (character: string): string => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return `"${bytes
    .toString("latin1")
    .replace(/["\\]/g, "\\$&")
    .replace(/[^ -~]/g, octal)}"`;
}
