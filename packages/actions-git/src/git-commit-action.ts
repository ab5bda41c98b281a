import { writeFile } from "node:fs/promises";
import {
  type ActionContext,
  CatalystError,
  type PlaybookAction,
  type PlaybookActionResult,
} from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { Git, NEEDS_GIT } from "./git.js";
import { push } from "./git-push-action.js";
import { limitedTo, nameOf, RUNS } from "./paths.js";
import { stage, stagedFiles } from "./stage.js";

export interface GitCommitConfig {
  /** @minLength 1 */
  message: string;
  /** The files, folders and patterns to commit, of which some may be absent. By default every change in the repository. */
  paths?: string[];
  /** Makes it a merge of this commit: the `sha` of a `git-merge` step. It does not go with `paths`. */
  merges?: string;
  /** Pushes the branch afterwards, even if there was nothing to commit. */
  push?: boolean;
  /** @default "origin" */
  remote?: string;
}

interface Committed {
  committed: boolean;
  sha: string | null;
  branch: string | null;
  files: string[];
  pushed: boolean;
}

/** Commits changes, new files too. Nothing to commit is fine. Its value is `{committed, sha, branch, files, pushed}`. */
export class GitCommitAction implements PlaybookAction<GitCommitConfig> {
  static readonly primaryProperty = "message";
  static readonly properties = { "paths.*": "path" } as const;
  static readonly dependencies = NEEDS_GIT;

  async execute(config: GitCommitConfig, context: ActionContext): Promise<PlaybookActionResult<Committed>> {
    const git = new Git(context);
    // Staging a conflict would commit its markers.
    const unmerged = await git.fields(["ls-files", "-z", "--unmerged", "--", ":/"]);
    const conflicts = unmerged.map((entry) => nameOf(entry.subarray(entry.indexOf("\t") + 1)));
    if (conflicts.length > 0) {
      const message = `There are conflicts in ${[...new Set(conflicts)].join(", ")}.`;
      throw new CatalystError(message, "GitConflict", "Resolve and stage them, then resume the run.");
    }
    if (config.merges) await beginMerge(git, config.merges, config.paths);
    const changed = await stage(git, config.paths);
    // A merge is concluded even if it changes no file.
    const concludesMerge = !config.paths && (await git.commitOf("MERGE_HEAD")) !== undefined;
    if (changed.length === 0 && !concludesMerge) {
      // After a refused push, the commit of the earlier attempt is still this step's.
      return finish(git, config, await wasCommitted(git, context.progress));
    }
    await context.recordProgress({ parent: (await git.commitOf("HEAD")) ?? null });
    // Git allows no paths while it concludes a merge.
    const isLimited = config.paths !== undefined || (await stagedFiles(git, ["--", RUNS])).length > 0;
    const only = isLimited ? limitedTo(changed.length > 0 ? changed : [":/"]) : [];
    await git.run(["commit", "--quiet", "--cleanup=whitespace", "--file=-", ...only], {
      stdin: config.message,
      env: await git.identity(),
      shown: true,
    });
    return finish(git, config, true);
  }

  async recover(config: GitCommitConfig, context: ActionContext): Promise<PlaybookActionResult | undefined> {
    const git = new Git(context);
    // A push that fails is a known outcome, which `execute` reports.
    return (await wasCommitted(git, context.progress)) ? finish(git, config, true).catch(() => undefined) : undefined;
  }
}

async function beginMerge(git: Git, revision: string, paths: string[] | undefined): Promise<void> {
  if (paths) throw new CatalystError("A merge commits every change.", "InvalidConfig", "Remove `paths` or `merges`.");
  const commit = await git.commitOf(revision);
  if (!commit) throw new CatalystError(`There is no commit "${revision}".`, "GitUnknownRevision", "Check `merges`.");
  // An earlier attempt may have committed it, and then failed to push.
  if (await git.isAncestor(commit, "HEAD")) return;
  await writeFile(await git.run(["rev-parse", "--path-format=absolute", "--git-path", "MERGE_HEAD"]), `${commit}\n`);
}

async function wasCommitted(git: Git, progress: unknown): Promise<boolean> {
  if (!isRecord(progress) || !(await git.commitOf("HEAD"))) return false;
  return ((await git.commitOf("HEAD^")) ?? null) === progress.parent;
}

async function finish(git: Git, config: GitCommitConfig, committed: boolean): Promise<PlaybookActionResult<Committed>> {
  const sha = (await git.commitOf("HEAD")) ?? null;
  const files = committed && sha ? await filesOf(git, sha) : [];
  const pushed = config.push === true && sha !== null;
  if (pushed) await push(git, { remote: config.remote });
  return { value: { committed, sha, branch: (await git.branch()) ?? null, files, pushed } };
}

/** They are read from the commit, since a hook may have changed what was staged. */
async function filesOf(git: Git, commit: string): Promise<string[]> {
  const parent = (await git.commitOf(`${commit}^`)) ?? (await git.run(["mktree"]));
  return (await git.fields(["diff-tree", "-r", "--name-only", "-z", parent, commit])).map(nameOf);
}
