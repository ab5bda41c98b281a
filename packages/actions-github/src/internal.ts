import type { GitHubContext } from "./context.js";
import type { Repository } from "./repository.js";

export { isMarked, withMarker } from "./marker.js";
export type { Repository };

/** Opens a repository, by default the checkout's, for code that is not a step. Octokit loads only now. */
export async function openRepository(context: GitHubContext, name?: string): Promise<Repository> {
  return (await import("./repository.js")).Repository.open(context, name);
}
