import { existsSync } from "node:fs";
import { CatalystError } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { Git } from "../git/git.js";
import type { WorkspaceOptions } from "../options.js";
import { addWorktree, branchOf, fillWorktree, setUpWorktree, worktreeOf } from "../worktrees/worktrees.js";
import type { SavedFiles } from "./mark.js";
import { secretTest } from "./secrets.js";

/** Undefined for a run that has no worktree. */
export async function saveFiles(options: WorkspaceOptions, runId: string): Promise<SavedFiles | undefined> {
  const git = new Git(options.host, worktreeOf(runId));
  if (!existsSync(git.cwd)) return undefined;
  const head = await git.run(["rev-parse", "HEAD"]);
  const [branch, tree] = [await git.branch(), await git.workingTree()];
  if (tree === (await git.run(["rev-parse", "HEAD^{tree}"]))) return { branch, head, snapshot: head };
  const mayHoldSecret = await secretTest(options, runId);
  if (await mayHoldSecret(git, head, tree)) return { branch, head, snapshot: head, withheld: true };
  return { branch, head, snapshot: await git.commitTree(tree, [head], `Keep the files of run ${runId}`) };
}

/** Brings the worktree to `wanted`. `known` is how this clone last left it: anything since is someone's edit. */
export async function restoreFiles(
  { host, worktrees }: WorkspaceOptions,
  runId: string,
  { wanted, known, warn }: { wanted: SavedFiles; known?: SavedFiles; warn(message: string): void },
): Promise<void> {
  const git = new Git(host, worktreeOf(runId));
  const isNew = !existsSync(git.cwd);
  if (isNew) {
    await addWorktree(host, runId);
    // It runs outside any sandbox, so it gets this clone's own files, and not those that the run's steps have left.
    await fillWorktree(host, runId, warn);
    await setUpWorktree(host, runId, worktrees);
  } else if (wanted.snapshot === known?.snapshot) return;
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
