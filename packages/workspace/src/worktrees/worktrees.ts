import { existsSync, readdirSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { CatalystError, type Host, isCatalystError, type Runs } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { Git } from "../git/git.js";
import { ignoreWorktrees } from "../git/ignore-worktrees.js";
import { fillSubmodules, nestedWithUnpushed } from "../git/submodules.js";
import type { WorktreeSettings } from "../snapshots/types.js";

const WORKTREES = ".xe/worktrees";
/** A worktree is made just before its run is. */
const NEWBORN = 60_000;

export const worktreeOf = (runId: string): string => `${WORKTREES}/${runId}`;
export const branchOf = (runId: string): string => `catalyst/run-${runId}`;

/** Gives the run's working directory, which is deeper than the worktree where the project is deeper than its repository. */
export async function addWorktree(host: Host, runId: string): Promise<string> {
  const git = new Git(host);
  const prefix = await git.run(["rev-parse", "--show-prefix"]);
  if (!(await git.commitOf("HEAD")))
    throw new CatalystError("A worktree needs a commit to start from.", "GitUnknownRevision", "Make a first commit.");
  ignoreWorktrees(join(host.root, WORKTREES));
  const branch = branchOf(runId);
  const start = (await git.commitOf(`refs/heads/${branch}`))
    ? [worktreeOf(runId), branch]
    : ["-b", branch, worktreeOf(runId)];
  // Forced, since git remembers a worktree whose folder was deleted by hand.
  await git.runWithHooks(["worktree", "add", "--quiet", "--force", ...start]);
  return posix.join(worktreeOf(runId), prefix, ".");
}

export async function fillWorktree(host: Host, runId: string, warn: (message: string) => void): Promise<void> {
  const git = new Git(host, worktreeOf(runId));
  if (!existsSync(join(git.cwd, ".gitmodules"))) return;
  await fillSubmodules(git, await new Git(host).run(["rev-parse", "--show-toplevel"]), warn);
}

/** Applies the project's settings to a run's new worktree. If that fails it is removed, so that the next try starts afresh. */
export async function setUpWorktree(host: Host, runId: string, settings: WorktreeSettings | undefined): Promise<void> {
  if (!settings) return;
  const { prepareRunWorktree } = await import("../snapshots/prepare-worktree.js");
  await prepareRunWorktree(host, join(host.root, worktreeOf(runId)), settings).catch(async (error: unknown) => {
    const git = new Git(host);
    await git.run(["worktree", "remove", "--force", worktreeOf(runId)]);
    // Git keeps a branch that has commits of its own.
    await git.ask(["branch", "--delete", branchOf(runId)]);
    throw error;
  });
}

/** Removes a run's worktree and its branch, or else says what would be lost. */
export async function removeWorktree(host: Host, runId: string): Promise<string | undefined> {
  const git = new Git(host, worktreeOf(runId));
  if (!existsSync(join(git.cwd, ".git"))) return "it is not a worktree";
  if (await git.run(["status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=none"]))
    return "it has uncommitted changes";
  const own = (await git.commitOf(`refs/heads/${branchOf(runId)}`)) ? [branchOf(runId)] : [];
  const excluded = [...own, (await git.branch()) ?? []].flat().map((name) => `--exclude=${name}`);
  const unsaved = await git.run([
    "rev-list",
    "-1",
    "HEAD",
    ...own,
    "--not",
    "--remotes",
    ...excluded,
    "--branches",
    "--",
  ]);
  if (unsaved) return "it has commits that are neither pushed nor merged";
  const nested = await nestedWithUnpushed(git);
  if (nested) return `${nested} in it has commits that are not pushed`;
  // Git removes a worktree that has submodules only by force.
  await new Git(host).run(["worktree", "remove", "--force", worktreeOf(runId)]);
  for (const branch of own) await new Git(host).ask(["branch", "--delete", "--force", branch]);
  return undefined;
}

/** Removes the worktrees of ended runs. `kept` says why one was left. */
export async function pruneWorktrees(
  host: Host,
  runs: Pick<Runs, "status">,
): Promise<{ path: string; kept?: string }[]> {
  const folder = join(host.root, WORKTREES);
  const results: { path: string; kept?: string }[] = [];
  for (const runId of existsSync(folder) ? readdirSync(folder).filter((name) => !name.startsWith(".")) : []) {
    const status = await runs.status(runId).then(
      (result) => result.status,
      (error: unknown) => {
        if (isCatalystError(error) && error.code === "RunEnded") return "completed";
        if (!isCatalystError(error) || error.code !== "RunNotFound") return "unreadable";
        return Date.now() - statSync(join(folder, runId)).mtimeMs < NEWBORN ? "starting" : "completed";
      },
    );
    const ended = status === "completed" || status === "cancelled";
    results.push({
      path: worktreeOf(runId),
      kept: ended ? await removeWorktree(host, runId).catch(messageOf) : `its run is ${status}`,
    });
  }
  return results;
}
