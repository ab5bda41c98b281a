import { type ActionContext, CatalystError, type PlaybookActionResult } from "@catalyst/definition";
import type { Repository, Schemas } from "../repository.js";
import { RepositoryStep } from "../step.js";
import { checksOf, isOurJob } from "./checks.js";
import type { OnPullRequest } from "./read.js";
import { type Trouble, troubleWith } from "./trouble.js";

export interface GithubPrWaitConfig extends OnPullRequest {
  /**
   * What to wait for. A merge ends any wait.
   * @default "merge"
   */
  for?: "merge" | "approval" | "checks";
  /**
   * How many people with write permission must approve.
   * @minimum 1
   * @default 1
   */
  approvals?: number;
  /** The checks that must pass, by name. By default all that have been reported, and at least one. */
  checks?: string[];
  /** Also ends the wait at a conflict, a request for changes or a failed check. The value then has `trouble: {kind, key, message}`. */
  orTrouble?: boolean;
  /** The keys of troubles that are not to end it again. */
  handled?: string[];
}

/** What is still missing, or else what to add to the step's value. */
type Progress = string | Pick<Reached, "approvedBy" | "checks">;

interface Reached {
  number: number;
  url: string;
  merged: boolean;
  sha: string | null;
  trouble?: Trouble;
  approvedBy?: string[];
  checks?: { name: string; state: string }[];
}

/** Pauses the run until a pull request is merged, approved or has passed its checks. Its value is `{number, url, merged, sha}`, and `approvedBy` or `checks`. */
export class GithubPrWaitAction extends RepositoryStep<GithubPrWaitConfig, Reached> {
  static readonly primaryProperty = "pr";
  static readonly readOnly = true;

  protected async perform(
    config: GithubPrWaitConfig,
    repository: Repository,
    { signal }: ActionContext,
  ): Promise<PlaybookActionResult<Reached>> {
    const { pr, for: goal = "merge" } = config;
    const pull = await repository.api.get<Schemas["pull-request"]>(`${repository.path}/pulls/${pr}`);
    const { html_url: url, merged, head } = pull;
    const value = { number: pr, url, merged, sha: merged ? pull.merge_commit_sha : head.sha };
    if (merged)
      return { value: { ...value, ...{ merge: {}, approval: { approvedBy: [] }, checks: { checks: [] } }[goal] } };
    if (pull.state === "closed") {
      throw new CatalystError(
        `Pull request #${pr} was closed without being merged: ${url}`,
        "GitHubPullRequestClosed",
        "Reopen it and resume the run, or cancel the run.",
      );
    }
    const trouble = config.orTrouble && (await troubleWith(pull, config.handled ?? [], repository, signal));
    if (trouble) return { value: { ...value, trouble } };
    const progress =
      goal === "merge"
        ? "to be merged"
        : goal === "approval"
          ? await approval(config, repository)
          : await checks(config, head.sha, repository);
    if (typeof progress !== "string") return { value: { ...value, ...progress } };
    const details = { repository: repository.fullName, pr, for: goal, sha: head.sha, url };
    return {
      wait: {
        kind: "pull-request",
        message: `Waiting for pull request #${pr} ${progress}: ${url}`,
        poll: true,
        details,
      },
    };
  }
}

async function approval({ pr, approvals = 1 }: GithubPrWaitConfig, repository: Repository): Promise<Progress> {
  const verdicts = new Map<string, string>();
  for (const { user, state } of await repository.api.list<Schemas["pull-request-review"]>(
    `${repository.path}/pulls/${pr}/reviews`,
  )) {
    // Anyone can review a public repository.
    const counts =
      ["APPROVED", "CHANGES_REQUESTED", "DISMISSED"].includes(state) &&
      user &&
      (await repository.permits(user.login, "write"));
    if (counts) verdicts.set(user.login, state);
  }
  const who = (verdict: string): string[] =>
    [...verdicts].flatMap(([login, state]) => (state === verdict ? login : []));
  if (who("CHANGES_REQUESTED").length > 0)
    return `to be approved (${who("CHANGES_REQUESTED").join(", ")} asked for changes)`;
  const approvedBy = who("APPROVED");
  return approvedBy.length >= approvals ? { approvedBy } : `to be approved (${approvedBy.length} of ${approvals})`;
}

async function checks(
  { pr, checks: named }: GithubPrWaitConfig,
  sha: string,
  repository: Repository,
): Promise<Progress> {
  const all = (await checksOf(sha, repository))
    .filter((check) => (named ? named.includes(check.name) : !isOurJob(check)))
    .map(({ name, state }) => ({ name, state }));
  const failed = all.filter(({ state }) => !["success", "neutral", "skipped", "pending"].includes(state));
  if (failed.length > 0) {
    const message = `Checks of pull request #${pr} failed: ${failed.map(({ name }) => name).join(", ")}.`;
    throw Object.assign(
      new CatalystError(message, "GitHubChecksFailed", "Push a fix or run them again, then resume the run."),
      { metadata: { checks: failed } },
    );
  }
  const unreported = named?.filter((name) => !all.some((check) => check.name === name)) ?? [];
  const pending = [...all.flatMap(({ name, state }) => (state === "pending" ? name : [])), ...unreported];
  if (all.length > 0 && pending.length === 0) return { checks: all };
  return `to pass its checks (${pending.join(", ") || "none has been reported"})`;
}
