import type { Difference } from "./differences.js";
import { listOf } from "./names.js";
import { withEmptyIndex } from "./private-index.js";
import type { Repository } from "./repository.js";

/** Changes as `git update-index --index-info` takes them. */
export function editsOf(changes: Difference[]): Buffer {
  return listOf(changes.map(({ name, before, after }) => `${after?.mode ?? 0} ${(after ?? before)?.id}\t${name}`));
}

/** Gives the tree with these edits. It fails if the repository lacks a file that they name. */
export async function editTree(repository: Repository, tree: string, edits: Buffer): Promise<string> {
  if (edits.length === 0) return tree;
  return withEmptyIndex(repository, async (git) => {
    await git.run(["read-tree", tree]);
    await git.bytes(["update-index", "-z", "--index-info"], { input: edits });
    return git.run(["write-tree"]);
  });
}
