import {
  type ActionContext,
  CatalystError,
  type PlaybookAction,
  type PlaybookActionResult,
} from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { fields, Git, NEEDS_GIT, pathspecs, RUNS } from "./git.js";
import { push } from "./git-push-action.js";

export interface GitCommitConfig {
  /** @minLength 1 */
  message: string;
  /** The files and folders to commit. By default every change in the repository. */
  paths?: string[];
  /** Pushes the branch afterwards, even if there was nothing to commit. */
  push?: boolean;
  /** @default "origin" */
  remote?: string;
}

/** Commits changes, new files too. Nothing to commit is fine. Its value is `{committed, sha, branch, files, pushed}`. */
export class GitCommitAction implements PlaybookAction<GitCommitConfig> {
  static readonly primaryProperty = "message";
  static readonly properties = { "paths.*": "path" } as const;
  static readonly dependencies = NEEDS_GIT;

  async execute(config: GitCommitConfig, context: ActionContext): Promise<PlaybookActionResult> {
    const git = new Git(context);
    // Staging a conflict would commit its markers.
    const conflicts = fields(await git.output(["ls-files", "-z", "--unmerged", "--", ":/"])).map(
      (entry) => entry.split("\t")[1],
    );
    if (conflicts.length > 0) {
      const message = `There are conflicts in ${[...new Set(conflicts)].join(", ")}.`;
      throw new CatalystError(message, "GitConflict", "Resolve and stage them, then resume the run.");
    }
    const paths = pathspecs(config.paths);
    const changes = ["diff", "--cached", "--name-only", "--no-renames", "--no-relative", "-z"];
    // An empty list means no file, where git would take it as all of them.
    const wanted = config.paths?.length !== 0;
    if (wanted && (await git.run(["status", "--porcelain", "--untracked-files=all", ...paths])))
      await git.run(["add", "--all", ...paths]);
    const files = wanted ? fields(await git.output([...changes, ...paths])) : [];

    if (files.length > 0) {
      await context.recordProgress({ parent: (await git.commitOf("HEAD")) ?? null, files });
      // Git allows no paths while it concludes a merge.
      const only = config.paths || (await git.run([...changes, "--", RUNS])) ? paths : [];
      await git.run(["commit", "--quiet", "--cleanup=whitespace", "--file=-", ...only], {
        stdin: config.message,
        env: await git.identity(),
      });
    }
    // After a refused push, the commit of the earlier attempt is still this step's.
    return finish(git, config, files.length > 0 ? files : ((await committedEarlier(git, context.progress)) ?? []));
  }

  async recover(config: GitCommitConfig, context: ActionContext): Promise<PlaybookActionResult | undefined> {
    const git = new Git(context);
    const files = await committedEarlier(git, context.progress);
    // A push that fails is a known outcome, which `execute` reports.
    return files && finish(git, config, files).catch(() => undefined);
  }
}

async function committedEarlier(git: Git, progress: unknown): Promise<string[] | undefined> {
  if (!isRecord(progress) || !(await git.commitOf("HEAD"))) return undefined;
  return ((await git.commitOf("HEAD^")) ?? null) === progress.parent ? (progress.files as string[]) : undefined;
}

async function finish(git: Git, config: GitCommitConfig, files: string[]): Promise<PlaybookActionResult> {
  const sha = (await git.commitOf("HEAD")) ?? null;
  const pushed = config.push === true && sha !== null;
  if (pushed) await push(git, { remote: config.remote });
  return { value: { committed: files.length > 0, sha, branch: (await git.branch()) ?? null, files, pushed } };
}
