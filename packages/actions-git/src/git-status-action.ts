import type { ActionContext, PlaybookAction, PlaybookActionResult } from "@catalyst/definition";
import { fields, Git, NEEDS_GIT, pathspecs } from "./git.js";

export interface GitStatusConfig {
  /** The files and folders to look at. By default the whole repository. */
  paths?: string[];
}

/** Tells what is uncommitted. Its value is `{branch, sha, clean, ahead, behind, files: [{path, status, staged}]}`. */
export class GitStatusAction implements PlaybookAction<GitStatusConfig> {
  static readonly primaryProperty = "paths";
  static readonly properties = { "paths.*": "path" } as const;
  static readonly dependencies = NEEDS_GIT;
  static readonly readOnly = true;

  async execute(config: GitStatusConfig | undefined, context: ActionContext): Promise<PlaybookActionResult> {
    const git = new Git(context);
    const listed = await git.output([
      "status",
      "--porcelain",
      "-z",
      "--no-renames",
      "--untracked-files=all",
      ...pathspecs(config?.paths),
    ]);
    const files = fields(listed).map((entry) => ({
      path: entry.slice(3),
      status: statusOf(entry.slice(0, 2)),
      staged: !/^[ ?]/.test(entry),
    }));
    const counts = await git.ask(["rev-list", "--left-right", "--count", "HEAD...@{upstream}"]);
    const [ahead = null, behind = null] = counts?.split("\t").map(Number) ?? [];
    const [branch = null, sha = null] = [await git.branch(), await git.commitOf("HEAD")];
    return { value: { branch, sha, clean: files.length === 0, ahead, behind, files } };
  }
}

function statusOf(letters: string): string {
  if (letters === "??") return "untracked";
  if (/U|AA|DD/.test(letters)) return "conflicted";
  return letters.includes("D") ? "deleted" : letters.includes("A") ? "added" : "modified";
}
