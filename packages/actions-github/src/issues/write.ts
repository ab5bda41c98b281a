import type { PlaybookActionResult } from "@catalyst/definition";
import { type Repository, type Schemas, unlessNotFound } from "../repository.js";
import { CreatingStep, type Creation, type InRepository, RepositoryStep } from "../step.js";
import { type Issue, issueValue, type Opened } from "../values.js";

export interface GithubIssueCreateConfig extends InRepository {
  /** @minLength 1 */
  title: string;
  body?: string;
  labels?: string[];
  assignees?: string[];
}

/** Opens an issue. Its value is `{number, url, title, state}`. */
export class GithubIssueCreateAction extends CreatingStep<GithubIssueCreateConfig, Schemas["issue"], Opened> {
  static readonly primaryProperty = "title";

  protected creation(
    { title, labels, assignees }: GithubIssueCreateConfig,
    { api, path }: Repository,
  ): Creation<Schemas["issue"], Opened> {
    return {
      create: (body) => api.write("POST", `${path}/issues`, { title, body, labels, assignees }),
      // Not the search API, whose index lags.
      candidates: (since) => api.list(`${path}/issues`, { state: "all", direction: "asc", since }),
      finish: ({ number, html_url, title, state }) => ({ number, url: html_url, title, state }),
    };
  }
}

export interface GithubIssueUpdateConfig extends InRepository {
  /**
   * The number of an issue or a pull request.
   * @minimum 1
   */
  issue: number;
  title?: string;
  body?: string;
  state?: "open" | "closed";
  /** Why it is closed. */
  reason?: "completed" | "not_planned";
  /** Replaces all its labels. */
  labels?: string[];
  addLabels?: string[];
  removeLabels?: string[];
  /** Replaces all its assignees. */
  assignees?: string[];
}

/** Changes an issue. Its value is as that of `github-issue-get`, without the comments. */
export class GithubIssueUpdateAction extends RepositoryStep<GithubIssueUpdateConfig, Issue> {
  static readonly primaryProperty = "issue";
  static readonly idempotent = true;

  protected async perform(
    config: GithubIssueUpdateConfig,
    { api, path }: Repository,
  ): Promise<PlaybookActionResult<Issue>> {
    const { title, body, state, reason, labels, assignees, addLabels = [], removeLabels = [] } = config;
    const issue = `${path}/issues/${config.issue}`;
    const fields = { title, body, state, state_reason: reason, labels, assignees };
    if (Object.values(fields).some((value) => value !== undefined)) await api.write("PATCH", issue, fields);
    if (addLabels.length > 0) await api.write("POST", `${issue}/labels`, { labels: addLabels });
    // A URL reads a name of only dots as a step up the path.
    for (const label of removeLabels.filter((name) => !/^\.{0,2}$/.test(name)))
      await api.write("DELETE", `${issue}/labels/${encodeURIComponent(label)}`).catch(unlessNotFound);
    return { value: issueValue(await api.get<Schemas["issue"]>(issue)) };
  }
}
