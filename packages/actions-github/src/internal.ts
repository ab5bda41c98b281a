import type { ActionMetadata } from "@catalyst/definition";
import type { GitHubContext } from "./context.js";
import { ACTION_REGISTRY } from "./generated/action-registry.js";
import type { Readiness } from "./readiness.js";
import type { Repository } from "./repository.js";

export { isMarked, withMarker } from "./marker.js";
export type { Repository };

/** Opens a repository, by default the checkout's, for code that is not a step. Octokit loads only now. */
export async function openRepository(context: GitHubContext, name?: string): Promise<Repository> {
  return (await import("./repository.js")).Repository.open(context, name);
}

/** For `catalyst doctor --github`. The workflow needs one of `keys` as a secret. */
export async function examineRepository(context: GitHubContext, keys: readonly string[]): Promise<Readiness[]> {
  return (await import("./readiness.js")).readinessOf(context, keys);
}

/** Whether an action, under whatever name, is one of ours that opens an issue or a pull request. */
export function opensThread(action: ActionMetadata | undefined): boolean {
  const openers = [ACTION_REGISTRY["github-issue-create"], ACTION_REGISTRY["github-pr-create"]];
  return action !== undefined && openers.some((opener) => opener?.load === action.load);
}
