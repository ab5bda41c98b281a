import {
  type ActionContext,
  CatalystError,
  type PlaybookAction,
  type PlaybookActionResult,
} from "@catalyst/definition";
import { type Diff, diffSince } from "./diff.js";
import { Git, NEEDS_GIT } from "./git.js";

export interface GitDiffConfig {
  /** Shows all that has changed since the work left this branch or commit. By default, what is uncommitted. */
  base?: string;
  /** The files and folders to look at. By default the whole repository. */
  paths?: string[];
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
  ): Promise<PlaybookActionResult & { value: Diff }> {
    const git = new Git(context);
    const { base, paths } = config ?? {};
    if (base === undefined) return { value: await diffSince(git, "HEAD", paths) };
    await git.branch();
    const commit =
      (await git.commitOf(`refs/remotes/origin/${base}`).then((sha) => (base === "HEAD" ? undefined : sha))) ??
      (await git.commitOf(base));
    const fork = commit && (await git.ask(["merge-base", commit, "HEAD"]));
    if (fork) return { value: await diffSince(git, fork, paths) };
    throw new CatalystError(
      `"${base}" is no branch or commit that this work comes from.`,
      "GitUnknownRevision",
      "Check `base`, or fetch more history.",
    );
  }
}
