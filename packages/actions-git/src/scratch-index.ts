import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Git, pathspecs } from "./git.js";

/** Lends an empty index, so that the user's own stays as it is. */
export async function withScratchIndex<T>(work: (options: { env: Record<string, string> }) => Promise<T>): Promise<T> {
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
    await git.run(["read-tree", (await git.commitOf("HEAD")) ?? "--empty"], scratch);
    await git.run(["add", "--all", ...pathspecs(undefined)], scratch);
    return git.run(["write-tree"], scratch);
  });
}
