import {
  type ActionContext,
  CatalystError,
  type PlaybookAction,
  type PlaybookActionResult,
} from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { type Diff, diffSince } from "./diff.js";
import { Git, NEEDS_GIT } from "./git.js";
import { Remote } from "./remote.js";

export interface GitDiffConfig {
  /** Shows all that has changed since the work left this branch or commit. By default, what is uncommitted. */
  base?: string;
  /** The files, folders and patterns to look at. By default the whole repository. */
  paths?: string[];
  /**
   * Puts the changes of binary files into the patch, so that it applies. With `false` it only names them.
   * @default true
   */
  binary?: boolean;
}

/** Shows changes, new files too. Its value is `{patch, files: [{path, additions, deletions}], additions, deletions}`. */
export class GitDiffAction implements PlaybookAction<GitDiffConfig> {
  static readonly primaryProperty = "base";
  static readonly properties = { "paths.*": "path" } as const;
  static readonly dependencies = NEEDS_GIT;
  static readonly readOnly = true;

  async execute(
    config: GitDiffConfig | undefined,
    context: ActionContext,
  ): Promise<PlaybookActionResult<Diff> & { value: Diff }> {
    const git = new Git(context);
    const { base, ...options } = config ?? {};
    if (base === undefined) return { value: await diffSince(git, "HEAD", options) };
    await git.branch();
    const fork = await forkFrom(git, base, context);
    if (fork) return { value: await diffSince(git, fork, options) };
    throw new CatalystError(
      `"${base}" is no branch or commit that this work comes from.`,
      "GitUnknownRevision",
      "Check `base`, or fetch more history.",
    );
  }
}

/** Where the work left `base`. Without an answer from the remote, what this clone last saw of it has to do. */
async function forkFrom(git: Git, base: string, { logger, signal }: ActionContext): Promise<string | undefined> {
  const remote = base === "HEAD" ? undefined : await Remote.find(git, "origin");
  try {
    const commit = await remote?.resolve(base);
    if (remote) return commit && (await remote.mergeBase(commit, "HEAD"));
  } catch (error) {
    signal.throwIfAborted();
    logger.warning(`${base} may be out of date. ${messageOf(error)}`);
  }
  const commit = (remote && (await git.commitOf(remote.trackingRef(base)))) ?? (await git.commitOf(base));
  return commit && git.mergeBase(commit, "HEAD");
}
