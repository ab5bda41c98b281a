import {
  type ActionContext,
  CatalystError,
  type PlaybookAction,
  type PlaybookActionResult,
} from "@catalyst/definition";
import { checkOut } from "./check-out.js";
import { Git, NEEDS_GIT } from "./git.js";
import { replacedRef, standingOf } from "./merged.js";
import { Remote } from "./remote.js";

export interface GitBranchConfig {
  /** The branch to switch to. One that exists neither here nor on the remote is made. */
  name: string;
  /**
   * Where a new branch starts: the remote's newest commit of this branch, or else any revision. By default HEAD. A branch
   * that has been merged into it starts there afresh.
   */
  from?: string;
  /** @default "origin" */
  remote?: string;
}

interface Switched {
  branch: string;
  sha: string | null;
  created: boolean;
}

/** Switches to a branch, and brings it up to the remote's. Its value is `{branch, sha, created}`. */
export class GitBranchAction implements PlaybookAction<GitBranchConfig> {
  static readonly primaryProperty = "name";
  static readonly dependencies = NEEDS_GIT;
  static readonly idempotent = true;

  async execute(config: GitBranchConfig, context: ActionContext): Promise<PlaybookActionResult<Switched>> {
    const { name, from } = config;
    const git = new Git(context);
    const remote = await Remote.find(git, config.remote ?? "origin");
    await git.checkBranchName(name);
    const seen = remote && (await git.commitOf(remote.trackingRef(name)));
    const found = { theirs: await remote?.fetchBranch(name), ours: await git.commitOf(`refs/heads/${name}`) };
    const base = from ? await (remote ? remote.resolve(from) : git.commitOf(from)) : await git.commitOf("HEAD");
    const hasBase = from && name !== (remote?.branchOf(from) ?? from);
    const { ours, theirs } = hasBase && base ? await unmerged(git, { ...found, seen }, base, remote) : found;

    let sha = ours ?? theirs ?? base;
    if (!sha && from) {
      const message = `There is no branch or commit "${from}" to start from.`;
      throw new CatalystError(message, "GitUnknownRevision", "Check `from`.");
    }
    if (ours && theirs && ours !== theirs) {
      if (await git.isAncestor(ours, theirs)) sha = theirs;
      else if (!(await git.isAncestor(theirs, ours))) {
        const message = `The branch ${name} and ${remote?.name}/${name} each have commits that the other lacks.`;
        throw new CatalystError(message, "GitBranchDiverged", "Merge or rebase it, then resume the run.");
      }
    }
    const replaced = theirs ? undefined : (found.theirs ?? (ours ? undefined : found.ours));
    if (replaced) await git.run(["update-ref", replacedRef(name), replaced]);
    if (sha) await checkOut(git, name, sha);
    else await git.run(["symbolic-ref", "HEAD", `refs/heads/${name}`]);
    // Git says no in a clone that follows only one of the remote's branches.
    if (remote && theirs && !found.ours)
      await git.ask(["branch", `--set-upstream-to=${remote.trackingRef(name)}`, name]);

    if (replaced && !ours)
      context.logger.info(`${from} has all of ${name} (${replaced.slice(0, 12)}), so it starts afresh.`);
    else if (ours && seen && !found.theirs && sha !== base)
      context.logger.warning(
        `${remote?.name} no longer has ${name}. It is kept, since it may have work that is not merged.`,
      );
    return { value: { branch: name, sha: sha ?? null, created: !ours && !theirs } };
  }
}

/** A branch's commit here and on the remote. */
interface Tips {
  ours?: string;
  theirs?: string;
}

/** Leaves out each tip that has nothing to add to `base`. `seen` is what the remote had when it was last fetched. */
async function unmerged(
  git: Git,
  tips: Tips & { seen?: string },
  base: string,
  remote: Remote | undefined,
): Promise<Tips> {
  const { ours, theirs, seen } = tips;
  const pushed = theirs ?? seen;
  const isPushedMerged = pushed !== undefined && (await standingOf(git, pushed, base, remote)) === "merged";
  const open = isPushedMerged ? undefined : theirs;
  if (!ours || ours === base || ours === open) return { ours, theirs: open };
  if (isPushedMerged && (await git.isAncestor(ours, pushed))) return {};
  const standing = await standingOf(git, ours, base, remote);
  // A branch that only trails its base, as one for a release may, stays for as long as the remote has it.
  const isSpent = standing === "merged" || (standing === "behind" && remote !== undefined && !open);
  return { ours: isSpent ? undefined : ours, theirs: open };
}
