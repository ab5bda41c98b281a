import type { PlaybookActionResult } from "@catalyst/definition";
import type { Repository, Schemas } from "./repository.js";
import { type InRepository, RepositoryStep } from "./step.js";

export interface GithubRepoConfig extends InRepository {}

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

  protected async perform(_: GithubRepoConfig, { api, path }: Repository): Promise<PlaybookActionResult<Described>> {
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
