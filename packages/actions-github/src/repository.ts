import { CatalystError, isCatalystError } from "@catalyst/definition";
import type { components } from "@octokit/openapi-types";
import { Client } from "./client.js";
import type { GitHubContext } from "./context.js";
import { gitOutput } from "./git.js";

export type Schemas = components["schemas"];

const PERMISSIONS = ["none", "read", "triage", "write", "maintain", "admin"];
const NAME = /^[\w-][\w.-]*\/(?!\.+$)[\w.-]+$/;

/** One repository on GitHub. */
export class Repository {
  /** What its REST paths begin with. */
  readonly path: string;
  readonly #permissions = new Map<string, Promise<string>>();

  private constructor(
    readonly api: Client,
    /** `owner/name` */
    readonly fullName: string,
  ) {
    this.path = `/repos/${fullName}`;
  }

  static async open(context: GitHubContext, given?: string): Promise<Repository> {
    const { name, remote } = await locate(context, given);
    return new Repository(await Client.connect(context, remote), name);
  }

  /** Whether a person has at least this permission, such as `write`. */
  async permits(login: string, least: string): Promise<boolean> {
    if (!PERMISSIONS.includes(least)) {
      throw new CatalystError(
        `GitHub has no permission "${least}".`,
        "InvalidConfig",
        `Use one of ${PERMISSIONS.slice(1).join(", ")}.`,
      );
    }
    const known = this.#permissions.get(login) ?? this.#permissionOf(login);
    this.#permissions.set(login, known);
    return PERMISSIONS.indexOf(await known) >= PERMISSIONS.indexOf(least);
  }

  async #permissionOf(login: string): Promise<string> {
    const path = `${this.path}/collaborators/${encodeURIComponent(login)}/permission`;
    const found = login
      ? await this.api.get<Schemas["repository-collaborator-permission"]>(path).catch(unlessNotFound)
      : undefined;
    // `permission` knows neither triage nor maintain, and `role_name` may be a custom role.
    return [found?.role_name, found?.permission].find((name) => PERMISSIONS.includes(name ?? "")) ?? "none";
  }

  /** Whether a workflow's default token may open pull requests. Undefined where this token may not read that setting. */
  async letsActionsOpenPulls(): Promise<boolean | undefined> {
    const path = `${this.path}/actions/permissions/workflow`;
    const settings = await this.api.get<Schemas["actions-get-default-workflow-permissions"]>(path).catch(unlessHidden);
    return settings?.can_approve_pull_request_reviews;
  }

  /** `team` is `organization/slug`. */
  async isInTeam(login: string, team: string): Promise<boolean> {
    const [organization, slug, user] = [...team.split("/"), login].map(encodeURIComponent);
    const path = `/orgs/${organization}/teams/${slug}/memberships/${user}`;
    return (await this.api.get<Schemas["team-membership"]>(path).catch(unlessNotFound))?.state === "active";
  }
}

export function unlessNotFound(error: unknown): undefined {
  if (isCatalystError(error) && error.code === "GitHubNotFound") return undefined;
  throw error;
}

/** For what a token may well not be allowed to read. */
export function unlessHidden(error: unknown): undefined {
  return isCatalystError(error) && error.code === "GitHubPermissionDenied" ? undefined : unlessNotFound(error);
}

/** The repository's `owner/name`, and the address that this was taken from, if any. */
export async function locate(context: GitHubContext, given?: string): Promise<{ name: string; remote?: string }> {
  const source =
    given?.trim() ?? (await gitOutput(context, "config", "remote.origin.url")) ?? context.env.GITHUB_REPOSITORY;
  if (source === undefined) {
    const message = `${context.cwd} is not a checkout with a remote named origin.`;
    throw new CatalystError(
      message,
      "GitHubRepositoryUnknown",
      "Add `repository: owner/name` to the step, or set its `cwd`.",
    );
  }
  const isAddress = /:|^\/|\.git$/.test(source) || given === undefined;
  const name = isAddress
    ? source
        .replace(/(\.git)?\/*$/, "")
        .split(/[/:\\]/)
        .slice(-2)
        .join("/")
    : source;
  if (NAME.test(name)) return { name, remote: isAddress ? source : undefined };
  throw new CatalystError(
    `${JSON.stringify(name)} is not a repository.`,
    "GitHubRepositoryUnknown",
    "Write it as owner/name.",
  );
}
