import type { Git } from "./git.js";
import type { Remote } from "./remote.js";

/** Enough of a branch's files to find the commits that may be its squash, and how many of those are tried. */
const MOST_FILES = 50;
const MOST_CANDIDATES = 50;

/**
 * - `merged`: the base has all of its work, by a merge commit, a squash or a rebase.
 * - `behind`: it is an earlier state of the base, as a fast-forwarded branch is, and one that has no commit yet.
 * - `open`: it has work that the base lacks.
 */
export type Standing = "merged" | "behind" | "open";

/** Holds the merged commit that a branch was last started afresh from, which a push may replace on the remote. */
export function replacedRef(branch: string): string {
  return `refs/catalyst/replaced/${encodeURIComponent(branch)}`;
}

export async function standingOf(git: Git, tip: string, base: string, remote: Remote | undefined): Promise<Standing> {
  if (tip === base) return "behind";
  const fork = await (remote ?? git).mergeBase(tip, base);
  if (!fork) return "open";
  if (fork === tip) {
    const line = await git.run(["rev-list", "--first-parent", "--parents", `${tip}..${base}`]);
    return line.split("\n").some((commit) => commit.split(" ")[1] === tip) ? "behind" : "merged";
  }
  const files = await git.fields(["diff-tree", "-r", "--name-only", "-z", fork, tip]);
  if (files.length === 0) return "open";
  const pathspecs = files.slice(0, MOST_FILES).map((file) => `:(top,literal)${file}`);
  const candidates = await git.run(["rev-list", "--first-parent", "--reverse", `${fork}..${base}`, "--", ...pathspecs]);
  if (!candidates) return "open";
  if (await hasSamePatches(git, { tip, base, fork })) return "merged";
  // A patch differs if lines near it had changed on the base. Git before 2.38 has no such merge, and answers no.
  for (const commit of candidates.split("\n").slice(0, MOST_CANDIDATES)) {
    const tree = await git.ask(["merge-tree", "--write-tree", commit, tip]);
    if (tree && tree === (await git.run(["rev-parse", `${commit}^{tree}`]))) return "merged";
  }
  return "open";
}

/** Whether the base has a commit like the whole branch, or one like each of its commits. */
async function hasSamePatches(
  git: Git,
  { tip, base, fork }: Record<"tip" | "base" | "fork", string>,
): Promise<boolean> {
  const lacking = (head: string): Promise<string> =>
    git.run(["rev-list", "-1", "--cherry-pick", "--right-only", `${base}...${head}`, "--"]);
  const squash = await git.run(["commit-tree", "--no-gpg-sign", "-p", fork, "-m", "Squash", `${tip}^{tree}`], {
    env: await git.identity(),
  });
  return !(await lacking(squash)) || !(await lacking(tip));
}
