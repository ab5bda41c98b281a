import type { PlaybookActionResult } from "@catalyst/definition";
import type { Repository, Schemas } from "../repository.js";
import { RepositoryStep } from "../step.js";
import type { OnPullRequest } from "./read.js";

export interface GithubPrMergeConfig extends OnPullRequest {
  /** @default "merge" */
  method?: "merge" | "squash" | "rebase";
  /** Refuses unless this is still the newest commit, so that nothing unreviewed is merged. */
  sha?: string;
  /** The commit's subject. */
  title?: string;
  /** The commit's body. */
  message?: string;
}

interface Merged {
  merged: boolean;
  sha: string | null;
}

/** Merges a pull request. One that is merged already is fine. Its value is `{merged, sha}`. */
export class GithubPrMergeAction extends RepositoryStep<GithubPrMergeConfig, Merged> {
  static readonly primaryProperty = "pr";
  static readonly idempotent = true;

  protected async perform(
    { pr, method, sha, title, message }: GithubPrMergeConfig,
    { api, path }: Repository,
  ): Promise<PlaybookActionResult<Merged>> {
    const pull = await api.get<Schemas["pull-request"]>(`${path}/pulls/${pr}`);
    if (pull.merged) return { value: { merged: true, sha: pull.merge_commit_sha } };
    const fields = { merge_method: method, sha, commit_title: title, commit_message: message };
    const result = await api.write<Schemas["pull-request-merge-result"]>("PUT", `${path}/pulls/${pr}/merge`, fields);
    return { value: { merged: result.merged, sha: result.sha } };
  }
}
