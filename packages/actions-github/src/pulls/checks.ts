import { stripVTControlCharacters } from "node:util";
import type { PlaybookActionResult } from "@catalyst/definition";
import { type Repository, type Schemas, unlessHidden } from "../repository.js";
import { RepositoryStep } from "../step.js";
import type { OnPullRequest } from "./read.js";

export interface Check {
  name: string;
  /** `pending`, or how it ended, such as `success` or `failure`. */
  state: string;
  url: string | null;
  /** What the check itself says. */
  summary: string;
  /** The id of its job, for a check of GitHub Actions. */
  job?: number;
}

/** A check that ended otherwise, such as one that was cancelled or awaits approval, says nothing about the code. */
const BROKEN = ["failure", "timed_out", "error"];
/** The characters of a log that are kept from before its first error, and from its end. */
const [BEFORE_ERROR, AT_END] = [10_000, 3000];
const MOST_LOGS = 5;

/** The newest check of each name. GitHub merges those only within one suite. */
export async function checksOf(sha: string, repository: Repository): Promise<Check[]> {
  const { api, path } = repository;
  const listed = await api.list<Schemas["check-run"]>(`${path}/commits/${sha}/check-runs`).catch(unlessHidden);
  const runs = listed?.map(({ app, output, ...run }) => ({
    ...run,
    summary: [output.title, output.summary, output.text].filter(Boolean).join("\n"),
    isJob: app?.slug === "github-actions",
  }));
  const statuses = await api.list<Schemas["status"]>(`${path}/commits/${sha}/statuses`);
  const ofRuns = (runs ?? (await jobsOf(sha, repository)))
    .sort((a, b) => Number(a.id) - Number(b.id))
    .map(({ id, name, status, conclusion, html_url, summary, isJob }): Check => {
      const state = status === "completed" ? String(conclusion) : "pending";
      return { name, state, url: html_url, summary, job: isJob ? Number(id) : undefined };
    });
  // Statuses come newest first.
  const ofStatuses = statuses.reverse().map(({ context, state, target_url, description }): Check => {
    return { name: context, state, url: target_url, summary: description ?? "" };
  });
  return [ofRuns, ofStatuses].flatMap((checks) => [...new Map(checks.map((check) => [check.name, check])).values()]);
}

/** A fine-grained token cannot read the Checks API, but can read the jobs of GitHub Actions. */
async function jobsOf(
  sha: string,
  { api, path }: Repository,
): Promise<(Schemas["job"] & { summary: string; isJob: true })[]> {
  const jobs: Schemas["job"][] = [];
  for (const { id } of await api.list<Schemas["workflow-run"]>(`${path}/actions/runs`, { head_sha: sha }))
    jobs.push(...(await api.list<Schemas["job"]>(`${path}/actions/runs/${id}/jobs`)));
  return jobs.map((job) => ({ ...job, summary: "", isJob: true }));
}

/** The job that runs `catalyst trigger` is itself a check, and says nothing about the pull request. */
export function isOurJob({ name }: Check): boolean {
  return name === "catalyst";
}

export function isBroken(check: Check): boolean {
  return BROKEN.includes(check.state) && !isOurJob(check);
}

export interface GithubPrChecksConfig extends OnPullRequest {}

interface Checked {
  sha: string;
  checks: Pick<Check, "name" | "state" | "url">[];
  failed: { name: string; url: string | null; log: string }[];
}

/** Lists a pull request's checks, and for each that failed, the part of its log that says why. Its value is `{sha, checks, failed: [{name, url, log}]}`. */
export class GithubPrChecksAction extends RepositoryStep<GithubPrChecksConfig, Checked> {
  static readonly primaryProperty = "pr";
  static readonly readOnly = true;
  static readonly yields = true;

  protected async perform(
    { pr }: GithubPrChecksConfig,
    repository: Repository,
  ): Promise<PlaybookActionResult<Checked>> {
    const { api, path } = repository;
    const { sha } = (await api.get<Schemas["pull-request"]>(`${path}/pulls/${pr}`)).head;
    const checks = await checksOf(sha, repository);
    const failed: Checked["failed"] = [];
    for (const { name, url, job, summary } of checks.filter(isBroken)) {
      const isWanted = job !== undefined && failed.length < MOST_LOGS;
      // A log that has expired is no reason to do without the others.
      const log = isWanted ? await api.get<unknown>(`${path}/actions/jobs/${job}/logs`).catch(unlessGone) : undefined;
      failed.push({
        name,
        url,
        log: excerptOf(log instanceof ArrayBuffer ? Buffer.from(log).toString() : String(log ?? summary)),
      });
    }
    return { value: { sha, checks: checks.map(({ name, state, url }) => ({ name, state, url })), failed } };
  }
}

function unlessGone(error: unknown): undefined {
  return (error as { metadata?: { status?: number } }).metadata?.status === 410 ? undefined : unlessHidden(error);
}

/** A job's log ends with its clean-up, so the cause is mostly just before the first error. */
function excerptOf(log: string): string {
  const text = stripVTControlCharacters(log).replace(/^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z |\r/gm, "");
  const error = /^##\[error\].*/m.exec(text);
  const end = error ? error.index + error[0].length : text.length;
  const [before, after] = [text.slice(0, end), text.slice(end)];
  const tail = (part: string, length: number): string => (part.length > length ? `\n…\n${part.slice(-length)}` : part);
  return (tail(before, BEFORE_ERROR) + tail(after, AT_END)).trim();
}
