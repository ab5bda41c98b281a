import type { PlaybookActionResult } from "@catalyst/definition";
import type { Repository, Schemas } from "../repository.js";
import { RepositoryStep } from "../step.js";
import type { OnPullRequest } from "./read.js";

export interface GithubPrFilesConfig extends OnPullRequest {}

interface ChangedFile {
  path: string;
  status: string;
  patch: string | null;
  lines: number[];
}

/** Lists what a pull request changes, without fetching its code: `[{path, status, patch, lines}]`. Each line of `patch` begins with its number in the new file, and `lines` are those that can take a remark. GitHub gives no patch for a binary or very large file, and at most 3,000 files. */
export class GithubPrFilesAction extends RepositoryStep<GithubPrFilesConfig, ChangedFile[]> {
  static readonly primaryProperty = "pr";
  static readonly readOnly = true;
  static readonly yields = true;

  protected async perform(
    { pr }: GithubPrFilesConfig,
    { api, path }: Repository,
  ): Promise<PlaybookActionResult<ChangedFile[]>> {
    const files = await api.list<Schemas["diff-entry"]>(`${path}/pulls/${pr}/files`);
    return { value: files.map(({ filename, status, patch }) => ({ path: filename, status, ...numbered(patch) })) };
  }
}

function numbered(patch: string | undefined): Pick<ChangedFile, "patch" | "lines"> {
  const lines: number[] = [];
  let next = 0;
  const rows = patch?.split("\n").map((row) => {
    const [, start] = /^@@ -\S+ \+(\d+)/.exec(row) ?? [];
    if (start !== undefined) next = Number(start);
    if (!/^[+ ]/.test(row)) return `\t${row}`;
    lines.push(next);
    return `${next++}\t${row}`;
  });
  return { patch: rows?.join("\n") ?? null, lines };
}
