import type { GitHubContext } from "./context.js";
import { openRepository } from "./internal.js";

export { ACTION_REGISTRY } from "./generated/action-registry.js";

/** Who may do what in one repository. */
export interface RepositoryAccess {
  /** `owner/name` */
  readonly fullName: string;
  /** Whether a person has at least this permission, such as `write`. */
  permits(login: string, least: string): Promise<boolean>;
  /** `team` is `organization/slug`. */
  isInTeam(login: string, team: string): Promise<boolean>;
}

/** What `executeIfAllowed` asks. The repository is by default the checkout's, and an action's context will do. */
export function repositoryAccess(context: GitHubContext, name?: string): Promise<RepositoryAccess> {
  return openRepository(context, name);
}
