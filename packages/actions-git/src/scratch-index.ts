import { copyFile, mkdtemp, rm, stat, utimes } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf } from "@catalyst/definition/kit";
import type { Git } from "./git.js";
import { limitedTo } from "./paths.js";

type Scratch = { env: { GIT_INDEX_FILE: string } };

/** Lends an empty index, so that the user's own stays as it is. */
export async function withScratchIndex<T>(work: (scratch: Scratch) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "catalyst-index-"));
  try {
    return await work({ env: { GIT_INDEX_FILE: join(folder, "index") } });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** The tree that committing everything would give, new files included. */
export function workingTree(git: Git): Promise<string> {
  return withScratchIndex(async (scratch) => {
    await copyIndex(git, scratch.env.GIT_INDEX_FILE);
    for (const pathspecs = [":/"]; ; ) {
      try {
        await git.run(["add", "--all", ...limitedTo(pathspecs)], scratch);
        return await git.run(["write-tree"], scratch);
      } catch (error) {
        // Git cannot add a repository within this one that has no commit yet, and it has nothing to show.
        const [, folder] = /'(.*?)\/?' does not have a commit checked out/.exec(messageOf(error)) ?? [];
        const exclusion = `:(top,literal,exclude)${folder}`;
        if (folder === undefined || pathspecs.includes(exclusion)) throw error;
        pathspecs.push(exclusion);
      }
    }
  });
}

/** The index knows what HEAD does not: files that were added by force, and those that git is told to pass over. */
async function copyIndex(git: Git, copy: string): Promise<void> {
  const index = await git.run(["rev-parse", "--path-format=absolute", "--git-path", "index"]);
  const stats = await stat(index).catch(() => undefined);
  if (!stats) return;
  await copyFile(index, copy);
  // Git reads a file again if it is as new as the index, so the copy must not seem newer.
  await utimes(copy, stats.atime, Math.floor(stats.mtimeMs / 1000));
}
