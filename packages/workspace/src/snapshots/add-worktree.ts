import { randomUUID } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { CatalystError } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { Git } from "../git/git.js";
import { ignoreWorktrees } from "../git/ignore-worktrees.js";
import { fillSubmodules } from "../git/submodules.js";
import { prepareWorktree } from "./prepare-worktree.js";
import { putFiles } from "./put-files.js";
import { recordingIn } from "./recorded-processes.js";
import { processesFile, removeWorktree } from "./remove-worktree.js";
import { NO_HOOKS, nearest, Repository } from "./repository.js";
import { scan } from "./scan.js";
import type { Snapshot, WorktreeSettings } from "./types.js";

const TRIES = 5;
const QUIETLY = [...NO_HOOKS, "-c", "core.fsmonitor=false"];

export interface WorktreeOptions {
  settings?: WorktreeSettings;
  warn(message: string): void;
}

/** Git checks out the commit, as it would for the user. The snapshot's changes then go on top. */
export async function addWorktree(
  source: Repository,
  folder: string,
  snapshot: Snapshot,
  { settings, warn }: WorktreeOptions,
): Promise<Repository> {
  const parent = nearest(
    dirname(folder),
    (each) => basename(each) === "worktrees" && basename(dirname(each)) === ".xe",
  );
  if (parent) ignoreWorktrees(parent);
  await register(source, folder, snapshot.head ?? (await emptyCommit(source)));
  const worktree = await Repository.around(source.host, folder);
  if (worktree?.top !== folder) throw new CatalystError(`Git made no worktree at ${folder}.`, "GitCommandFailed");
  const host = recordingIn(processesFile(source, folder), source.host);
  const git = new Git(host, folder, { GIT_CEILING_DIRECTORIES: dirname(folder) });
  await git.runWithHooks([...QUIETLY, "reset", "--quiet", "--hard", "--no-recurse-submodules"]);
  // HEAD cannot be detached at nothing, so it names a branch that its first commit would make.
  if (!snapshot.head) await git.run([...QUIETLY, "symbolic-ref", "HEAD", `refs/heads/catalyst/${randomUUID()}`]);
  if (existsSync(join(folder, ".gitmodules"))) await fillSubmodules(git, source.top, warn, { onlyFromSource: true });
  await putFiles(worktree, (await scan(worktree)).tree, snapshot.tree);
  await prepareWorktree(source, folder, settings, { host });
  rmSync(processesFile(source, folder), { force: true });
  return worktree;
}

/** Git trips over the record of a worktree that another git is just making or removing, so this tries again. */
async function register(source: Repository, folder: string, commit: string): Promise<void> {
  for (let tries = 1; ; tries++) {
    await removeWorktree(source, folder);
    const git = new Git(recordingIn(processesFile(source, folder), source.host), source.top);
    try {
      return await git.runWithHooks([
        ...QUIETLY,
        "worktree",
        "add",
        "--quiet",
        "--detach",
        "--no-checkout",
        "--",
        folder,
        commit,
      ]);
    } catch (error) {
      if (tries === TRIES || !/worktrees|already (exists|registered)/.test(messageOf(error))) throw error;
      await new Promise((resolve) => setTimeout(resolve, 20 * tries));
    }
  }
}

async function emptyCommit({ git }: Repository): Promise<string> {
  return git.commitTree(await git.run(["mktree"]), [], "Begin");
}
