import type { PlaybookActionResult } from "@catalyst/definition";
import type { Repository, Schemas } from "../repository.js";
import { type InRepository, RepositoryStep } from "../step.js";
import { commentValue, type Issue, issueValue, type Remark } from "../values.js";

export interface GithubIssueGetConfig extends InRepository {
  /**
   * The issue's number.
   * @minimum 1
   */
  issue: number;
}

type IssueInFull = Issue & { comments: Remark[] };

/** Reads an issue and all its comments. Its value is `{number, url, title, state, body, author, labels, assignees, comments}`. */
export class GithubIssueGetAction extends RepositoryStep<GithubIssueGetConfig, IssueInFull> {
  static readonly primaryProperty = "issue";
  static readonly readOnly = true;

  protected async perform(
    { issue }: GithubIssueGetConfig,
    { api, path }: Repository,
  ): Promise<PlaybookActionResult<IssueInFull>> {
    const found = await api.get<Schemas["issue"]>(`${path}/issues/${issue}`);
    const comments = await api.list<Schemas["issue-comment"]>(`${path}/issues/${issue}/comments`);
    return { value: { ...issueValue(found), comments: comments.map(commentValue) } };
  }
}

export interface GithubIssueListConfig extends InRepository {
  /** @default "open" */
  state?: "open" | "closed" | "all";
  /** Only issues that have all of these. */
  labels?: string[];
  assignee?: string;
  author?: string;
  /**
   * The most to give. By default all.
   * @minimum 1
   */
  limit?: number;
}

/** Lists issues, newest first, without pull requests. */
export class GithubIssueListAction extends RepositoryStep<GithubIssueListConfig, Issue[]> {
  static readonly primaryProperty = "state";
  static readonly readOnly = true;

  protected async perform(
    config: GithubIssueListConfig,
    { api, path }: Repository,
  ): Promise<PlaybookActionResult<Issue[]>> {
    const { state, labels, assignee, author, limit } = config;
    const query = { state, labels: labels?.join(",") || undefined, assignee, creator: author };
    const issues = await api.list<Schemas["issue"]>(`${path}/issues`, query, {
      limit,
      keep: (issue) => !issue.pull_request,
    });
    return { value: issues.map(issueValue) };
  }
}
