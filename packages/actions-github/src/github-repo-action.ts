import { type ActionContext, CatalystError, type PlaybookActionResult } from "@catalyst/definition";
import { ALLOW_PULL_REQUESTS } from "./errors.js";
import type { Repository, Schemas } from "./repository.js";
import { type InRepository, RepositoryStep } from "./step.js";

export interface GithubRepoConfig extends InRepository {
  /** Fails now if this job is known not to be allowed to open a pull request, and not after the work for one. */
  opensPullRequest?: boolean;
}

interface Described {
  owner: string;
  name: string;
  defaultBranch: string;
  visibility: string;
  url: string;
}

/** Describes a repository. Its value is `{owner, name, defaultBranch, visibility, url}`. */
export class GithubRepoAction extends RepositoryStep<GithubRepoConfig, Described> {
  static readonly primaryProperty = "repository";
  static readonly readOnly = true;

  protected async perform(
    { opensPullRequest }: GithubRepoConfig,
    repository: Repository,
    { env }: ActionContext,
  ): Promise<PlaybookActionResult<Described>> {
    const { api, path, fullName } = repository;
    if (opensPullRequest && hasDefaultToken(env) && (await repository.letsActionsOpenPulls()) === false)
      throw new CatalystError(
        `${fullName} does not let GitHub Actions open pull requests.`,
        "GitHubPermissionDenied",
        ALLOW_PULL_REQUESTS,
      );
    const found = await api.get<Schemas["full-repository"]>(path);
    const visibility = found.visibility ?? (found.private ? "private" : "public");
    return {
      value: {
        owner: found.owner.login,
        name: found.name,
        defaultBranch: found.default_branch,
        visibility,
        url: found.html_url,
      },
    };
  }
}

/** A person's token is told by how it begins. An app's looks like the default one, so the workflow has to say. */
function hasDefaultToken({ GITHUB_ACTIONS, GITHUB_TOKEN = "", CATALYST_OWN_TOKEN }: ActionContext["env"]): boolean {
  return GITHUB_ACTIONS === "true" && CATALYST_OWN_TOKEN !== "true" && !/^(gh[pou]|github_pat)_/.test(GITHUB_TOKEN);
}
