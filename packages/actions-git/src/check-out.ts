import { CatalystError } from "@catalyst/definition";
import type { Git } from "./git.js";
import { RUNS } from "./paths.js";
import { withScratchIndex } from "./scratch-index.js";
import { followSubmodules } from "./submodules.js";

const UNTRACK_RUNS = ["rm", "-r", "--cached", "--force", "--quiet", "--ignore-unmatch", "--", RUNS];

/** Puts `branch` at `commit` and switches to it. Uncommitted changes come along, or else it refuses. */
export async function checkOut(git: Git, branch: string, commit: string): Promise<void> {
  // `checkout -B` would move a branch under the worktree that has it.
  const held = (await git.run(["worktree", "list", "--porcelain"]))
    .split("\n\n")
    .find((entry) => entry.split("\n").includes(`branch refs/heads/${branch}`));
  if (held && !/^prunable/m.test(held) && (await git.branch()) !== branch) {
    const message = `The branch ${branch} is checked out in ${held.split("\n")[0]?.replace("worktree ", "")}.`;
    throw new CatalystError(
      message,
      "GitBranchInUse",
      'Switch that checkout to another branch, or run "catalyst prune".',
    );
  }
  const head = await git.commitOf("HEAD");
  if (!head || !(await git.run(["diff", "--name-only", head, commit, "--", RUNS]))) {
    await git.run(["checkout", "--quiet", "--ignore-other-worktrees", "-B", branch, commit, "--"], { shown: true });
  } else await checkOutAroundRuns(git, branch, { head, commit });
  if (head) await followSubmodules(git, head, commit);
}

/** Someone has committed runs, and a plain checkout would replace a journal under its writer. */
async function checkOutAroundRuns(
  git: Git,
  branch: string,
  { head, commit }: Record<"head" | "commit", string>,
): Promise<void> {
  const [from, to] = [await treeWithoutRuns(git, head), await treeWithoutRuns(git, commit)];
  await git.run(UNTRACK_RUNS);
  try {
    await git.ask(["update-index", "-q", "--refresh"]);
    await git.run(["read-tree", "-m", "-u", from, to]);
    await git.run(["update-ref", `refs/heads/${branch}`, commit]);
    await git.run(["symbolic-ref", "HEAD", `refs/heads/${branch}`]);
  } finally {
    await git.run(["reset", "--quiet", "--", RUNS]);
  }
}

function treeWithoutRuns(git: Git, commit: string): Promise<string> {
  return withScratchIndex(async (scratch) => {
    await git.run(["read-tree", commit], scratch);
    await git.run(UNTRACK_RUNS, scratch);
    return git.run(["write-tree"], scratch);
  });
}
