import type { PlaybookActionResult } from "@catalyst/definition";
import { exactNumber } from "@catalyst/definition/kit";
import { isMarked, withoutMarker } from "../marker.js";
import type { Repository } from "../repository.js";
import { RepositoryStep } from "../step.js";
import type { Remark } from "../values.js";
import type { OnPullRequest } from "./read.js";
import { type ChangeRequest, openRequestsOf } from "./requests.js";

export interface GithubPrThreadsConfig extends OnPullRequest {
  /** Also counts as ours a comment whose first line has `[Catalyst][<this>]`, as the original Catalyst wrote them. */
  aiPlatform?: string;
  /** Lists every thread, not only those that need a reply. */
  all?: boolean;
  /** Leaves out what was written by people without write permission. */
  trustedOnly?: boolean;
  /** Also gives `requests`: the summaries of reviews that ask for changes, and the words after `/catalyst update`, until a comment of ours has their `url`. */
  withRequests?: boolean;
}

interface Page<T> {
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  nodes: T[];
}

interface Comment {
  fullDatabaseId: string;
  body: string;
  url: string;
  createdAt: string;
  viewerDidAuthor: boolean;
  author: { login: string } | null;
}

interface Thread {
  id: string;
  path: string;
  line: number | null;
  isResolved: boolean;
  isOutdated: boolean;
  comments: Page<Comment>;
}

const COMMENTS =
  "pageInfo { hasNextPage endCursor } nodes { fullDatabaseId body url createdAt viewerDidAuthor author { login } }";
const THREADS = `query($owner: String!, $name: String!, $pr: Int!, $after: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $pr) { reviewThreads(first: 100, after: $after) {
    pageInfo { hasNextPage endCursor }
    nodes { id path line isResolved isOutdated comments(first: 100) { ${COMMENTS} } }
  } } }
}`;
const MORE_COMMENTS = `query($id: ID!, $after: String) {
  node(id: $id) { ... on PullRequestReviewThread { comments(first: 100, after: $after) { ${COMMENTS} } } }
}`;

interface Threads {
  totalCount: number;
  remainingCount: number;
  requests?: ChangeRequest[];
  threads: (Omit<Thread, "id" | "comments"> & {
    threadId: string;
    commentId: number | bigint;
    needsReply: boolean;
    pushBackCount: number;
    forceAccept: boolean;
    comments: Remark[];
  })[];
}

/** Lists the review threads that are unresolved and where the last word is not ours. Its value is `{totalCount, remainingCount, threads}`. */
export class GithubPrThreadsAction extends RepositoryStep<GithubPrThreadsConfig, Threads> {
  static readonly primaryProperty = "pr";
  static readonly readOnly = true;

  protected async perform(
    config: GithubPrThreadsConfig,
    repository: Repository,
  ): Promise<PlaybookActionResult<Threads>> {
    const signature = config.aiPlatform && `[Catalyst][${config.aiPlatform}]`;
    const isOurs = ({ body }: Comment): boolean =>
      isMarked(body) || (!!signature && /^[^>\n]*/.exec(body)?.[0].includes(signature) === true);
    const threads = [];
    for (const { id, comments: all, ...place } of await threadsOf(config.pr, repository)) {
      const kept: Comment[] = [];
      for (const comment of all.nodes) {
        // Anyone can type a marker, so it earns no trust.
        if (
          !config.trustedOnly ||
          comment.viewerDidAuthor ||
          (await repository.permits(comment.author?.login ?? "", "write"))
        )
          kept.push(comment);
      }
      const unanswered = kept.slice(kept.findLastIndex(isOurs) + 1);
      if (kept.length === 0) continue;
      threads.push({
        threadId: id,
        commentId: exactNumber(String(all.nodes[0]?.fullDatabaseId)),
        ...place,
        needsReply: !place.isResolved && unanswered.length > 0,
        pushBackCount: kept.filter((comment) => isOurs(comment) && /\*\*Push-back\*\*/i.test(comment.body)).length,
        forceAccept: unanswered.some(({ body }) => /^(?!>).*#force-accept/im.test(body)),
        comments: kept.map((comment) => ({
          id: exactNumber(String(comment.fullDatabaseId)),
          url: comment.url,
          author: comment.author?.login ?? null,
          body: withoutMarker(comment.body),
          createdAt: comment.createdAt,
          byCatalyst: isOurs(comment),
        })),
      });
    }
    const requests = config.withRequests ? await openRequestsOf(config.pr, repository) : undefined;
    const remaining = threads.filter(({ needsReply }) => needsReply);
    return {
      value: {
        totalCount: threads.length,
        remainingCount: remaining.length,
        threads: config.all ? threads : remaining,
        requests: requests?.filter(({ body }) => body !== ""),
      },
    };
  }
}

async function threadsOf(pr: number, { api, fullName }: Repository): Promise<Thread[]> {
  const [owner, name] = fullName.split("/");
  const threads = await everyPage(undefined, async (after) => {
    type Reply = { repository: { pullRequest: { reviewThreads: Page<Thread> } } };
    return (await api.graphql<Reply>(THREADS, { owner, name, pr, after })).repository.pullRequest.reviewThreads;
  });
  for (const { id, comments } of threads) {
    comments.nodes = await everyPage(
      comments,
      async (after) => (await api.graphql<{ node: Thread }>(MORE_COMMENTS, { id, after })).node.comments,
    );
  }
  return threads;
}

async function everyPage<T>(
  first: Page<T> | undefined,
  next: (after: string | null) => Promise<Page<T>>,
): Promise<T[]> {
  let page = first ?? (await next(null));
  const nodes = [...page.nodes];
  while (page.pageInfo.hasNextPage) {
    page = await next(page.pageInfo.endCursor);
    nodes.push(...page.nodes);
  }
  return nodes;
}
