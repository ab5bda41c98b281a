import { isUtf8 } from "node:buffer";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join, relative } from "node:path";
import { isCatalystError, type UnusableValue, unusableValue } from "@catalyst/definition";
import type { Git } from "./git.js";
import { limitedTo, nameOf, pathspecsOf } from "./paths.js";
import { withScratchIndex, workingTree } from "./scratch-index.js";

export interface Diff {
  patch: string | UnusableValue;
  /** Paths start at the top of the repository. A binary file has no counts. */
  files: { path: string; additions: number | null; deletions: number | null }[];
  additions: number;
  deletions: number;
}

/** From a commit to the files as they are now. */
export async function diffSince(
  git: Git,
  revision: string,
  options: { paths?: string[]; binary?: boolean },
): Promise<Diff> {
  const now = await workingTree(git);
  const then = (await git.commitOf(revision)) ?? (await git.run(["mktree"]));
  const paths = options.paths?.map((path) => (isAbsolute(path) ? relative(git.cwd, path) || "." : path));
  const sides = [then, now, ...limitedTo(await pathspecsOf(git, paths))];
  const files = (await git.fields(["diff-tree", "-r", "--numstat", "-z", ...sides])).map((entry) => {
    const [added = "", deleted = ""] = entry.toString("latin1").split("\t");
    const count = (text: string): number | null => (text === "-" ? null : Number(text));
    const path = nameOf(entry.subarray(added.length + deleted.length + 2));
    return { path, additions: count(added), deletions: count(deleted) };
  });
  const sum = (key: "additions" | "deletions"): number => files.reduce((total, file) => total + (file[key] ?? 0), 0);
  const args = ["diff-tree", "-r", "--patch", ...(options.binary === false ? [] : ["--binary"]), ...sides];
  const patch = await patchAsText(git, args).catch((error: unknown) => {
    if (!isCatalystError(error) || error.code !== "ValueTooLarge") throw error;
    return unusableValue(error.code, "The patch is too large for a value.", "Give `paths`, or `binary: false`.");
  });
  return { patch, files, additions: sum("additions"), deletions: sum("deletions") };
}

/** A value is UTF-8 text, so a file in another encoding is given as git gives a binary one. That applies just the same. */
async function patchAsText(git: Git, args: string[]): Promise<string | UnusableValue> {
  const plain = await git.bytes(args);
  if (isUtf8(plain)) return plain.toString();
  const encoded = filesOf(await allAsBinary(git, args));
  const patch = Buffer.concat(filesOf(plain).map((part, index) => (isUtf8(part) ? part : (encoded[index] ?? part))));
  if (isUtf8(patch)) return patch.toString();
  const message = "The patch is not UTF-8, and .git/info/attributes keeps git from giving it as binary.";
  return unusableValue("OutputNotText", message, 'Send "git diff" to a file with bash.');
}

/** Runs a diff of two trees in an empty working tree, whose only attribute calls every file binary. */
function allAsBinary(git: Git, args: string[]): Promise<Buffer> {
  return withScratchIndex(async ({ env }) => {
    const top = dirname(env.GIT_INDEX_FILE);
    const there = git.within(join(top, await git.run(["rev-parse", "--show-prefix"])));
    await mkdir(there.cwd, { recursive: true });
    await writeFile(join(top, ".gitattributes"), "* -diff\n");
    const GIT_DIR = await git.run(["rev-parse", "--absolute-git-dir"]);
    return there.bytes(args, { config: ["core.quotePath=true"], env: { ...env, GIT_DIR, GIT_WORK_TREE: top } });
  });
}

/** No line within a file's part begins like this, since each has a sign in front or is base 85. */
function filesOf(patch: Buffer): Buffer[] {
  return patch
    .toString("latin1")
    .split(/(?<=\n)(?=diff --git )/)
    .map((part) => Buffer.from(part, "latin1"));
}
