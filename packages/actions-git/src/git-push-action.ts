import {
  type ActionContext,
  CatalystError,
  type PlaybookAction,
  type PlaybookActionResult,
} from "@catalyst/definition";
import { Git, NEEDS_GIT } from "./git.js";
import { replacedRef } from "./merged.js";
import { Remote } from "./remote.js";

export interface GitPushConfig {
  /** The branch to push, under the same name. By default the current one. */
  branch?: string;
  /** @default "origin" */
  remote?: string;
  /** Replaces the remote's branch, unless it has moved since it was last fetched. */
  force?: boolean;
}

interface Pushed {
  branch: string;
  remote: string;
  sha: string;
}

/** Pushes a branch. Its value is `{branch, remote, sha}`. */
export class GitPushAction implements PlaybookAction<GitPushConfig> {
  static readonly primaryProperty = "branch";
  static readonly dependencies = NEEDS_GIT;
  static readonly idempotent = true;

  async execute(config: GitPushConfig | undefined, context: ActionContext): Promise<PlaybookActionResult<Pushed>> {
    return { value: await push(new Git(context), config ?? {}) };
  }
}

export async function push(git: Git, config: GitPushConfig): Promise<Pushed> {
  const branch = config.branch ?? (await git.branch());
  if (branch === undefined)
    throw new CatalystError("No branch is checked out.", "GitDetachedHead", "Add a `git-branch` step before this one.");
  await git.checkBranchName(branch);
  const remote = await Remote.require(git, config.remote ?? "origin");
  const ref = `refs/heads/${branch}`;
  const seen = await git.commitOf(remote.trackingRef(branch));
  const replaced = await git.commitOf(replacedRef(branch));
  const there = config.force || replaced ? await remote.commitOf(ref) : undefined;
  const lease: string[] = [];
  if (there && there === replaced) lease.push(`--force-with-lease=${ref}:${replaced}`);
  // A clone that follows only one branch finds no lease for another by itself.
  else if (there && config.force) lease.push(seen ? `--force-with-lease=${ref}:${seen}` : "--force-with-lease");
  await git.run(["push", "--quiet", "--set-upstream", ...lease, "--", remote.name, `${ref}:${ref}`], { shown: true });
  const sha = await git.run(["rev-parse", ref]);
  await git.ask(["update-ref", remote.trackingRef(branch), sha]);
  return { branch, remote: remote.name, sha };
}
