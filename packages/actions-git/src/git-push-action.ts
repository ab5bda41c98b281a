import {
  type ActionContext,
  CatalystError,
  type PlaybookAction,
  type PlaybookActionResult,
} from "@catalyst/definition";
import { Git, NEEDS_GIT } from "./git.js";

export interface GitPushConfig {
  /** The branch to push, under the same name. By default the current one. */
  branch?: string;
  /** @default "origin" */
  remote?: string;
  /** Replaces the remote's branch, unless it has moved since it was last fetched. */
  force?: boolean;
}

/** Pushes a branch. Its value is `{branch, remote, sha}`. */
export class GitPushAction implements PlaybookAction<GitPushConfig> {
  static readonly primaryProperty = "branch";
  static readonly dependencies = NEEDS_GIT;
  static readonly idempotent = true;

  async execute(config: GitPushConfig | undefined, context: ActionContext): Promise<PlaybookActionResult> {
    return { value: await push(new Git(context), config ?? {}) };
  }
}

export async function push(git: Git, config: GitPushConfig): Promise<{ branch: string; remote: string; sha: string }> {
  const { remote = "origin", force } = config;
  const branch = config.branch ?? (await git.branch());
  if (branch === undefined)
    throw new CatalystError("No branch is checked out.", "GitDetachedHead", "Add a `git-branch` step before this one.");
  await git.checkBranchName(branch);
  if (!(await git.hasRemote(remote))) {
    throw new CatalystError(
      `The repository has no remote "${remote}".`,
      "GitUnknownRemote",
      `Add it with "git remote add ${remote} URL".`,
    );
  }
  const ref = `refs/heads/${branch}`;
  await git.run([
    "push",
    "--quiet",
    "--set-upstream",
    ...(force ? ["--force-with-lease"] : []),
    "--",
    remote,
    `${ref}:${ref}`,
  ]);
  return { branch, remote, sha: await git.run(["rev-parse", ref]) };
}
