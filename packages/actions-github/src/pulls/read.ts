import type { PlaybookActionResult } from "@catalyst/definition";
import type { Repository, Schemas } from "../repository.js";
import { type InRepository, RepositoryStep } from "../step.js";
import { type PullRequest, pullValue } from "../values.js";

export interface OnPullRequest extends InRepository {
  /**
   * The pull request's number.
   * @minimum 1
   */
  pr: number;
}

export interface GithubPrGetConfig extends OnPullRequest {}

type PullInFull = PullRequest & { mergeable: boolean | null };

/** Reads a pull request. Its value is `{number, url, title, state, body, author, labels, draft, merged, mergeable, fork, head, base}`, where `head` and `base` are `{ref, sha, repository}`. */
export class GithubPrGetAction extends RepositoryStep<GithubPrGetConfig, PullInFull> {
  static readonly primaryProperty = "pr";
  static readonly readOnly = true;

  protected async perform(
    { pr }: GithubPrGetConfig,
    { api, path }: Repository,
  ): Promise<PlaybookActionResult<PullInFull>> {
    const pull = await api.get<Schemas["pull-request"]>(`${path}/pulls/${pr}`);
    return { value: { ...pullValue(pull), mergeable: pull.mergeable } };
  }
}

export interface GithubPrListConfig extends InRepository {
  /** @default "open" */
  state?: "open" | "closed" | "all";
  /** Only those from this branch. Write a fork's as `owner:branch`. */
  head?: string;
  /** Only those into this branch. */
  base?: string;
  /**
   * The most to give. By default all.
   * @minimum 1
   */
  limit?: number;
}

/** Lists pull requests, newest first. */
export class GithubPrListAction extends RepositoryStep<GithubPrListConfig, PullRequest[]> {
  static readonly primaryProperty = "state";
  static readonly readOnly = true;

  protected async perform(
    { state, head, base, limit }: GithubPrListConfig,
    repository: Repository,
  ): Promise<PlaybookActionResult<PullRequest[]>> {
    const query = { state, base, head: head && withOwner(head, repository) };
    const pulls = await repository.api.list<Schemas["pull-request-simple"]>(`${repository.path}/pulls`, query, {
      limit,
    });
    return { value: pulls.map(pullValue) };
  }
}

/** GitHub ignores a `head` filter that names no owner. */
export function withOwner(branch: string, { fullName }: Repository): string {
  return branch.includes(":") ? branch : `${fullName.split("/")[0]}:${branch}`;
}
