import type { ActionContext, PlaybookAction, PlaybookActionResult } from "@catalyst/definition";
import { Git, NEEDS_GIT } from "./git.js";
import { pathspecsOf, statusOf } from "./paths.js";

export interface GitStatusConfig {
  /** The files, folders and patterns to look at. By default the whole repository. */
  paths?: string[];
}

interface Status {
  branch: string | null;
  sha: string | null;
  clean: boolean;
  ahead: number | null;
  behind: number | null;
  files: { path: string; status: string; staged: boolean }[];
}

/** Tells what is uncommitted. Its value is `{branch, sha, clean, ahead, behind, files: [{path, status, staged}]}`. */
export class GitStatusAction implements PlaybookAction<GitStatusConfig> {
  static readonly primaryProperty = "paths";
  static readonly properties = { "paths.*": "path" } as const;
  static readonly dependencies = NEEDS_GIT;
  static readonly readOnly = true;

  async execute(config: GitStatusConfig | undefined, context: ActionContext): Promise<PlaybookActionResult<Status>> {
    const git = new Git(context);
    const changes = await statusOf(git, await pathspecsOf(git, config?.paths));
    const files = changes.map(({ letters, path }) => ({
      path,
      status: wordFor(letters),
      staged: !/^[ ?]/.test(letters),
    }));
    const counts = await git.ask(["rev-list", "--left-right", "--count", "HEAD...@{upstream}"]);
    const [ahead = null, behind = null] = counts?.split("\t").map(Number) ?? [];
    const [branch = null, sha = null] = [await git.branch(), await git.commitOf("HEAD")];
    return { value: { branch, sha, clean: files.length === 0, ahead, behind, files } };
  }
}

function wordFor(letters: string): string {
  if (letters === "??") return "untracked";
  if (/U|AA|DD/.test(letters)) return "conflicted";
  return letters.includes("D") ? "deleted" : letters.includes("A") ? "added" : "modified";
}
