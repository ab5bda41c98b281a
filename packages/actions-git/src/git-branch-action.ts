import {
  type ActionContext,
  CatalystError,
  type PlaybookAction,
  type PlaybookActionResult,
} from "@catalyst/definition";
import { checkOut } from "./check-out.js";
import { Git, NEEDS_GIT } from "./git.js";

export interface GitBranchConfig {
  /** The branch to switch to. One that exists neither here nor on the remote is made. */
  name: string;
  /** Where a new branch starts: the remote's newest commit of this branch, or else any revision. By default HEAD. */
  from?: string;
  /** @default "origin" */
  remote?: string;
}

/** Switches to a branch, and brings it up to the remote's. Its value is `{branch, sha, created}`. */
export class GitBranchAction implements PlaybookAction<GitBranchConfig> {
  static readonly primaryProperty = "name";
  static readonly dependencies = NEEDS_GIT;
  static readonly idempotent = true;

  async execute(
    { name, from, remote = "origin" }: GitBranchConfig,
    context: ActionContext,
  ): Promise<PlaybookActionResult> {
    const git = new Git(context);
    const connected = await git.hasRemote(remote);
    await git.checkBranchName(name);
    const theirs = connected ? await git.fetch(remote, name) : undefined;
    const ours = await git.commitOf(`refs/heads/${name}`);

    let sha = ours ?? theirs ?? (await startOf(git, from, connected ? remote : undefined));
    if (ours && theirs && ours !== theirs) {
      if (await git.isAncestor(ours, theirs)) sha = theirs;
      else if (!(await git.isAncestor(theirs, ours))) {
        const message = `The branch ${name} and ${remote}/${name} each have commits that the other lacks.`;
        throw new CatalystError(message, "GitBranchDiverged", "Merge or rebase it, then resume the run.");
      }
    }
    if (sha) await checkOut(git, name, sha);
    else await git.run(["symbolic-ref", "HEAD", `refs/heads/${name}`]);
    return { value: { branch: name, sha: sha ?? null, created: !ours && !theirs } };
  }
}

/** Undefined in a repository with no commit yet. */
async function startOf(git: Git, from: string | undefined, remote: string | undefined): Promise<string | undefined> {
  if (!from) return git.commitOf("HEAD");
  const couldBeBranch = from !== "HEAD" && (await git.ask(["check-ref-format", `refs/heads/${from}`])) !== undefined;
  const start = (remote && couldBeBranch ? await git.fetch(remote, from) : undefined) ?? (await git.commitOf(from));
  if (start) return start;
  throw new CatalystError(
    `There is no branch or commit "${from}" to start from.`,
    "GitUnknownRevision",
    "Check `from`.",
  );
}
