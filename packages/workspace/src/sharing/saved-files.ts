import { existsSync } from "node:fs";
import { CatalystError, type Host } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { Git } from "../git/git.js";
import type { WorkspaceOptions } from "../options.js";
import { addWorktree, branchOf, fillWorktree, worktreeOf } from "../worktrees/worktrees.js";
import type { SavedFiles } from "./mark.js";

/** Undefined for a run that has no worktree. */
export async function saveFiles(options: WorkspaceOptions, runId: string): Promise<SavedFiles | undefined> {
  const git = new Git(options.host, worktreeOf(runId));
  if (!existsSync(git.cwd)) return undefined;
  const head = await git.run(["rev-parse", "HEAD"]);
  const [branch, tree] = [await git.branch(), await git.workingTree()];
  if (tree === (await git.run(["rev-parse", "HEAD^{tree}"]))) return { branch, head, snapshot: head };
  // A patch that is too long cannot be searched.
  const suspect = await mayHoldSecret(options, runId, () =>
    git.output(["diff-tree", "-r", "--patch", head, tree]),
  ).catch(() => true);
  if (suspect) return { branch, head, snapshot: head, withheld: true };
  return { branch, head, snapshot: await git.commitTree(tree, [head], `Keep the files of run ${runId}`) };
}

/** Only a walk knows the values of a run's own secrets, so with any of them every change is suspect. */
async function mayHoldSecret(
  { store, knownSecrets }: WorkspaceOptions,
  runId: string,
  patch: () => Promise<string>,
): Promise<boolean> {
  for (const { type } of (await store.read(runId)).events()) if (type === "secret") return true;
  const text = await patch();
  // Bytes that are not UTF-8 come back as U+FFFD, and could hide a secret in another encoding.
  return text.includes("\uFFFD") || knownSecrets().find(text).length > 0;
}

/** Brings the worktree to `wanted`. `known` is how this clone last left it: anything since is someone's edit. */
export async function restoreFiles(
  host: Host,
  runId: string,
  { wanted, known, warn }: { wanted: SavedFiles; known?: SavedFiles; warn(message: string): void },
): Promise<void> {
  const git = new Git(host, worktreeOf(runId));
  if (!existsSync(git.cwd)) await addWorktree(host, runId);
  else if (wanted.snapshot === known?.snapshot) return;
  else if (!known || (await git.workingTree()) !== (await git.run(["rev-parse", `${known.snapshot}^{tree}`]))) {
    const message = `Run ${runId} went on in another clone, and ${worktreeOf(runId)} was edited here meanwhile.`;
    throw new CatalystError(message, "GitUncommittedChanges", "Move that folder away, and try again.");
  }
  const { branch, head } = wanted;
  await git.runWithHooks(["checkout", "--quiet", "--force", "--detach", head]);
  await git.run(["clean", "--quiet", "--force", "-d"]);
  const tip = branch && (await git.commitOf(`refs/heads/${branch}`));
  // The worktree's own branch was made a moment ago, from whatever this clone has checked out.
  if (branch && (!tip || branch === branchOf(runId) || (await git.isAncestor(tip, head))))
    await moveBranchHere(git, branch).catch((error: unknown) =>
      warn(`The run's worktree is on no branch. ${messageOf(error)}`),
    );
  await git.run(["read-tree", "--reset", "-u", wanted.snapshot]);
  await fillWorktree(host, runId, warn);
  await git.run(["reset", "--quiet"]);
}

/** `checkout -B` alone would move a branch under another worktree that has it. One whose folder is gone does not count. */
async function moveBranchHere(git: Git, branch: string): Promise<void> {
  const worktrees = (await git.run(["worktree", "list", "--porcelain"])).split("\n\n");
  const other = worktrees.find(
    (entry) => entry.split("\n").includes(`branch refs/heads/${branch}`) && !/^prunable/m.test(entry),
  );
  if (other) throw new Error(`The branch ${branch} is checked out in ${/^worktree (.*)/.exec(other)?.[1]}.`);
  await git.runWithHooks(["checkout", "--quiet", "--ignore-other-worktrees", "-B", branch]);
}
