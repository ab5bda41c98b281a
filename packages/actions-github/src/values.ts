import { isMarked, withoutMarker } from "./marker.js";
import type { Schemas } from "./repository.js";

/** What a step gives for something that it has made. */
export interface Made {
  id: number | bigint;
  url: string;
}

export interface Opened {
  number: number;
  url: string;
  title: string;
  state: string;
}

export interface Issue extends Opened {
  body: string;
  author: string | null;
  labels: (string | undefined)[];
  assignees: (string | undefined)[];
  createdAt: string;
  updatedAt: string;
}

interface Side {
  ref: string;
  sha: string;
  repository: string | null;
}

export interface PullRequest extends Issue {
  draft: boolean;
  merged: boolean;
  head: Side;
  base: Side;
  fork: boolean;
}

export interface Remark extends Made {
  author: string | null;
  body: string;
  createdAt: string;
  byCatalyst: boolean;
}

/** The fields that issues and pull requests share. */
export function issueValue(issue: Schemas["issue"] | Schemas["pull-request-simple"] | Schemas["pull-request"]): Issue {
  return {
    number: issue.number,
    url: issue.html_url,
    title: issue.title,
    state: issue.state,
    body: withoutMarker(issue.body),
    author: issue.user?.login ?? null,
    labels: issue.labels.map((label) => (typeof label === "string" ? label : label.name)),
    assignees: issue.assignees?.map((user) => user?.login) ?? [],
    createdAt: issue.created_at,
    updatedAt: issue.updated_at,
  };
}

export function pullValue(pull: Schemas["pull-request-simple"] | Schemas["pull-request"]): PullRequest {
  // A fork that was deleted has no repository.
  const side = ({ ref, sha, repo }: { ref: string; sha: string; repo: { full_name: string } | null }): Side => ({
    ref,
    sha,
    repository: repo?.full_name ?? null,
  });
  return {
    ...issueValue(pull),
    draft: pull.draft === true,
    merged: pull.merged_at !== null,
    head: side(pull.head),
    base: side(pull.base),
    fork: pull.head.repo?.full_name !== pull.base.repo.full_name,
  };
}

export function commentValue({ id, html_url, user, body, created_at }: Schemas["issue-comment"]): Remark {
  return {
    id,
    url: html_url,
    author: user?.login ?? null,
    body: withoutMarker(body),
    createdAt: created_at,
    byCatalyst: isMarked(body),
  };
}
