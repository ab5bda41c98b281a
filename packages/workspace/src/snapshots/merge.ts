import { CatalystError } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import type { Git } from "../git/git.js";
import { differences } from "./differences.js";
import { editsOf, editTree } from "./edit-tree.js";
import { namesIn, textOf } from "./names.js";
import type { Repository } from "./repository.js";

const CONFLICTED = 1;
const IDENTITY = ["-c", "user.name=Catalyst", "-c", "user.email=catalyst@localhost"];

type Trees = Record<"base" | "ours" | "theirs", string>;

/**
 * The base, with each change that both sides have made. Merged from the old one, a move whose first half was made would
 * be taken for a clash between deleting a file and renaming it.
 */
export async function baseWithAgreed(repository: Repository, { base, ours, theirs }: Trees): Promise<string> {
  const { exact } = repository;
  const [made, open] = await Promise.all([differences(exact, base, ours), differences(exact, ours, theirs)]);
  const differing = new Set(open.map(({ name }) => name));
  return editTree(repository, base, editsOf(made.filter(({ name }) => !differing.has(name))));
}

export async function merge(git: Git, trees: Trees): Promise<{ tree: string } | { conflicts: string[] }> {
  if (trees.base === trees.ours || trees.ours === trees.theirs) return { tree: trees.theirs };
  if (trees.base === trees.theirs) return { tree: trees.ours };
  // Git merges commits, so the trees get a history that nothing keeps.
  const commit = (tree: string, ...parent: string[]): Promise<string> =>
    git.run([...IDENTITY, "commit-tree", ...parent, "-m", "Merge", "--end-of-options", tree]);
  const base = await commit(trees.base);
  const sides = await Promise.all([commit(trees.ours, "-p", base), commit(trees.theirs, "-p", base)]);
  const output = await git
    .bytes(["merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", ...sides], { accept: CONFLICTED })
    .catch((error: unknown) => {
      if (!messageOf(error).includes("usage: git merge-tree")) throw error;
      throw new CatalystError("Merging changes needs git 2.38 or later.", "GitTooOld", "Install a newer git.");
    });
  const [tree, ...conflicts] = namesIn(output).filter(Boolean);
  if (!tree) throw new CatalystError(`Git could not merge ${trees.ours} and ${trees.theirs}.`, "GitCommandFailed");
  if (conflicts.length === 0) return { tree };
  // Where a file meets a folder, git names the file after its side.
  const side = new RegExp(`~(${sides.join("|")})(_\\d+)?$`);
  return { conflicts: [...new Set(conflicts.map((name) => textOf(name.replace(side, ""))))].sort() };
}
