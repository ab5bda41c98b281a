import type { Repository, Schemas } from "../repository.js";
import { CreatingStep, type Creation, type InRepository } from "../step.js";
import type { Made } from "../values.js";

type Comment = Schemas["issue-comment"];

export interface GithubIssueCommentConfig extends InRepository {
  /**
   * The issue's number.
   * @minimum 1
   */
  issue: number;
  /** @minLength 1 */
  body: string;
}

/** Comments on an issue. Its value is `{id, url}`. */
export class GithubIssueCommentAction extends CreatingStep<GithubIssueCommentConfig, Comment, Made> {
  static readonly primaryProperty = "issue";

  protected creation({ issue }: GithubIssueCommentConfig, repository: Repository): Creation<Comment, Made> {
    return commentOn(issue, repository);
  }
}

export interface GithubPrCommentConfig extends InRepository {
  /**
   * The pull request's number.
   * @minimum 1
   */
  pr: number;
  /** @minLength 1 */
  body: string;
}

/** Comments on a pull request as a whole. Its value is `{id, url}`. */
export class GithubPrCommentAction extends CreatingStep<GithubPrCommentConfig, Comment, Made> {
  static readonly primaryProperty = "pr";

  protected creation({ pr }: GithubPrCommentConfig, repository: Repository): Creation<Comment, Made> {
    return commentOn(pr, repository);
  }
}

function commentOn(number: number, { api, path }: Repository): Creation<Comment, Made> {
  const comments = `${path}/issues/${number}/comments`;
  return {
    create: (body) => api.write("POST", comments, { body }),
    candidates: (since) => api.list(comments, { since }),
    finish: ({ id, html_url }) => ({ id, url: html_url }),
  };
}
