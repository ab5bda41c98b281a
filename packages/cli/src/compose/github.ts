import { isMarked, openRepository, opensThread, withMarker } from "@catalyst/actions-github/internal";
import type { GitHub, Repository } from "@catalyst/triggers";
import type { Catalyst } from "./catalyst.js";

/** What triggers are lent of GitHub. Without a `name`, the repository is the checkout's. */
export function gitHubFor(catalyst: Catalyst, name: string | undefined, warning: (message: string) => void): GitHub {
  const { actions } = catalyst;
  const context = gitHubContextOf(catalyst, warning);
  let opened: Promise<Repository> | undefined;
  return {
    isMarked,
    withMarker,
    opensThread: (action) => opensThread(actions[action]),
    repository: () => {
      opened ??= openRepository(context, name);
      return opened;
    },
  };
}

/** What talking to GitHub takes, outside any step. */
export function gitHubContextOf(
  { root, host }: Catalyst,
  warning: (message: string) => void,
): Parameters<typeof openRepository>[0] {
  const { env, spawn, fetch } = host;
  return {
    cwd: root,
    env,
    spawn,
    fetch,
    signal: new AbortController().signal,
    secrets: { add() {} },
    logger: { warning },
  };
}
