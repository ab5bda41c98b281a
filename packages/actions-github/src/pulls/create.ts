import { type ActionContext, CatalystError } from "@catalyst/definition";
import { gitOutput } from "../git.js";
import type { Repository, Schemas } from "../repository.js";
import { CreatingStep, type Creation, type InRepository } from "../step.js";
import type { Opened } from "../values.js";
import { withOwner } from "./read.js";

type Pull = Schemas["pull-request-simple"];

export interface GithubPrCreateConfig extends InRepository {
  /** @minLength 1 */
  title: string;
  /** The branch that has the changes, already pushed. By default the current one. */
  head?: string;
  /** The branch to merge into. By default the repository's default branch. */
  base?: string;
  body?: string;
  draft?: boolean;
  labels?: string[];
  /** People to ask for a review. */
  reviewers?: string[];
  /** Gives the pull request that is already open for this branch, where that would be an error. */
  reuse?: boolean;
}

type OpenedPull = Opened & { head: string; base: string };

/** Opens a pull request. Its value is `{number, url, title, state, head, base}`. */
export class GithubPrCreateAction extends CreatingStep<GithubPrCreateConfig, Pull, OpenedPull> {
  static readonly primaryProperty = "title";

  protected async creation(
    config: GithubPrCreateConfig,
    repository: Repository,
    context: ActionContext,
  ): Promise<Creation<Pull, OpenedPull>> {
    const { api, path } = repository;
    const { title, draft, labels = [], reviewers = [], reuse } = config;
    // A branch's name often comes from a command, with its line end.
    const head = config.head?.trim() || (await gitOutput(context, "branch", "--show-current"));
    if (!head) throw new CatalystError("No branch is checked out.", "GitDetachedHead", "Give the step a `head`.");
    const fromHead = (query: Record<string, string>): Promise<Pull[]> =>
      api.list(`${path}/pulls`, { head: withOwner(head, repository), ...query });
    return {
      create: async (body) => {
        const base = config.base?.trim() || (await api.get<Schemas["full-repository"]>(path)).default_branch;
        const [open] = reuse ? await fromHead({ state: "open", base }) : [];
        return open ?? api.write<Pull>("POST", `${path}/pulls`, { title, head, base, body, draft });
      },
      candidates: () => fromHead({ state: "all" }),
      finish: async ({ number, html_url: url, title, state, base }) => {
        if (labels.length > 0) await api.write("POST", `${path}/issues/${number}/labels`, { labels });
        if (reviewers.length > 0 && state === "open")
          await api.write("POST", `${path}/pulls/${number}/requested_reviewers`, { reviewers });
        return { number, url, title, state, head, base: base.ref };
      },
    };
  }
}
