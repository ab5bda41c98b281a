import { type ActionContext, CatalystError } from "@catalyst/definition";
import { withMarker } from "../marker.js";
import type { Repository, Schemas } from "../repository.js";
import { CreatingStep, type Creation } from "../step.js";
import type { Made } from "../values.js";
import type { OnPullRequest } from "./read.js";

export interface GithubPrReplyConfig extends OnPullRequest {
  /** The first comment of the thread: its `commentId` in `github-pr-threads`. */
  commentId: number | string;
  /** @minLength 1 */
  body: string;
}

type Review = Made & { state: string };

/** Replies in a review thread. Its value is `{id, url}`. */
export class GithubPrReplyAction extends CreatingStep<
  GithubPrReplyConfig,
  Schemas["pull-request-review-comment"],
  Made
> {
  static readonly primaryProperty = "pr";

  protected creation(
    { pr, commentId }: GithubPrReplyConfig,
    { api, path }: Repository,
  ): Creation<Schemas["pull-request-review-comment"], Made> {
    const comments = `${path}/pulls/${pr}/comments`;
    if (!/^\d+$/.test(String(commentId))) {
      throw new CatalystError(
        `${JSON.stringify(commentId)} is not a comment's id.`,
        "InvalidConfig",
        "Give a thread's `commentId`, not its `threadId`.",
      );
    }
    return {
      create: (body) => api.write("POST", `${comments}/${commentId}/replies`, { body }),
      candidates: (since) => api.list(comments, { since }),
      finish: ({ id, html_url }) => ({ id, url: html_url }),
    };
  }
}

export interface GithubPrReviewConfig extends OnPullRequest {
  /** @default "comment" */
  event?: "approve" | "request-changes" | "comment";
  body?: string;
  /** The commit that was reviewed, which the lines are of. By default the newest. */
  sha?: string;
  /** Remarks on lines of the diff. */
  comments?: { path: string; line: number; body: string }[];
}

/** Submits a review. Its value is `{id, url, state}`. */
export class GithubPrReviewAction extends CreatingStep<GithubPrReviewConfig, Schemas["pull-request-review"], Review> {
  static readonly primaryProperty = "pr";

  protected creation(
    config: GithubPrReviewConfig,
    { api, path }: Repository,
    context: ActionContext,
  ): Creation<Schemas["pull-request-review"], Review> {
    const reviews = `${path}/pulls/${config.pr}/reviews`;
    const event = (config.event ?? "comment").toUpperCase().replace("-", "_");
    // Each remark raises an event of its own, which must start no run.
    const comments = config.comments?.map((comment) => ({
      ...comment,
      body: withMarker(comment.body, context.idempotencyKey),
    }));
    return {
      create: (body) => api.write("POST", reviews, { event, body, comments, commit_id: config.sha }),
      candidates: () => api.list(reviews),
      finish: ({ id, html_url, state }) => ({ id, url: html_url, state: state.toLowerCase() }),
    };
  }
}
