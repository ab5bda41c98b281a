import { setTimeout as sleep } from "node:timers/promises";
import type { Repository, Schemas } from "../repository.js";
import { checksOf, isBroken } from "./checks.js";
import { openRequestsOf } from "./requests.js";

/** What keeps a pull request from being merged, and is for its author to mend. */
export interface Trouble {
  kind: "conflict" | "changes" | "checks";
  /** The same for as long as it is the same trouble. */
  key: string;
  message: string;
}

/** GitHub works out whether a pull request can be merged only once it is asked. */
const [LOOKS, BETWEEN_LOOKS] = [4, 1500];

/** The first trouble whose key is not among `handled`. A conflict comes first, since no check runs while there is one. */
export async function troubleWith(
  pull: Schemas["pull-request"],
  handled: readonly string[],
  repository: Repository,
  signal: AbortSignal,
): Promise<Trouble | undefined> {
  const { number, head, base } = pull;
  const unlessHandled = (trouble: Trouble): Trouble | undefined =>
    handled.includes(trouble.key) ? undefined : trouble;
  let { mergeable } = pull;
  for (let look = 1; mergeable === null && look < LOOKS; look++) {
    await sleep(BETWEEN_LOOKS, undefined, { signal });
    ({ mergeable } = await repository.api.get<Schemas["pull-request"]>(`${repository.path}/pulls/${number}`));
  }
  const conflict = unlessHandled({
    kind: "conflict",
    key: `conflict ${head.sha}`,
    message: `it conflicts with ${base.ref}`,
  });
  if (mergeable === false && conflict) return conflict;

  const request = (await openRequestsOf(number, repository)).find(({ url }) => !handled.includes(url));
  if (request) return { kind: "changes", key: request.url, message: `${request.author} asked for changes` };

  const broken = (await checksOf(head.sha, repository)).filter(isBroken).map(({ name }) => name);
  if (broken.length === 0) return undefined;
  return unlessHandled({ kind: "checks", key: `checks ${head.sha}`, message: `checks failed: ${broken.join(", ")}` });
}
