import {
  type ActionContext,
  CatalystError,
  type PlaybookAction,
  type PlaybookActionResult,
} from "@catalyst/definition";
import { Git, NEEDS_GIT } from "./git.js";
import { nameOf } from "./paths.js";
import { Remote } from "./remote.js";

export interface GitMergeConfig {
  /** What to merge: the remote's newest commit of this branch, or else any revision. */
  from: string;
  /** @default "origin" */
  remote?: string;
}

interface Merged {
  sha: string;
  conflicts: string[];
}

/** Merges another branch into the files, with markers at each conflict, and commits nothing. Its value is `{sha, conflicts}`. Give that `sha` to `git-commit` as `merges`. */
export class GitMergeAction implements PlaybookAction<GitMergeConfig> {
  static readonly primaryProperty = "from";
  static readonly dependencies = NEEDS_GIT;
  static readonly yields = true;

  async execute(
    { from, remote: name = "origin" }: GitMergeConfig,
    context: ActionContext,
  ): Promise<PlaybookActionResult<Merged>> {
    const git = new Git(context);
    const remote = await Remote.find(git, name);
    const sha = await (remote ? remote.resolve(from) : git.commitOf(from));
    if (!sha || !(await (remote ?? git).mergeBase(sha, "HEAD")))
      throw new CatalystError(
        `"${from}" is no branch or commit that shares a history with this one.`,
        "GitUnknownRevision",
        "Check `from`.",
      );
    await git.run(["merge", "--no-commit", "--no-ff", "--quiet", sha], { env: await git.identity(), allowed: 1 });
    const conflicts = (await git.fields(["diff", "--name-only", "--no-relative", "--diff-filter=U", "-z"])).map(nameOf);
    // Only files are left, since only they can be put back, shared with another clone, or mended from a sandbox.
    await git.run(["reset", "--quiet"]);
    return { value: { sha, conflicts } };
  }
}
