import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { checkOut, workingTree } from "@catalyst/actions-git/internal";
import { CatalystError, isCatalystError } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import type { Catalyst } from "../catalyst.js";
import { stderr } from "../terminal/io.js";
import { gitOf } from "./checkout.js";

const WORKTREES = ".xe/worktrees";
/** A worktree is made just before its run is. */
const NEWBORN = 60_000;

/** A worktree's state, as commits that another clone can fetch. */
export interface Workspace {
  branch?: string;
  head: string;
  /** A commit on top of `head` that has the files as they were. */
  snapshot: string;
  /** It had uncommitted files, which were left behind since they may hold a secret. */
  withheld?: boolean;
}

export const worktreeOf = (runId: string): string => `${WORKTREES}/${runId}`;
const branchOf = (runId: string): string => `catalyst/run-${runId}`;

/** Gives the run's working directory, which is deeper than the worktree where the project is deeper than its repository. */
export async function addWorktree(catalyst: Catalyst, runId: string): Promise<string> {
  const git = gitOf(catalyst);
  const prefix = await git.run(["rev-parse", "--show-prefix"]);
  if (!(await git.commitOf("HEAD")))
    throw new CatalystError("A worktree needs a commit to start from.", "GitUnknownRevision", "Make a first commit.");
  mkdirSync(join(catalyst.root, WORKTREES), { recursive: true });
  writeFileSync(join(catalyst.root, WORKTREES, ".gitignore"), "*\n");
  const branch = branchOf(runId);
  const start = (await git.commitOf(`refs/heads/${branch}`))
    ? [worktreeOf(runId), branch]
    : ["-b", branch, worktreeOf(runId)];
  // Forced, since git remembers a worktree whose folder was deleted by hand.
  await git.run(["worktree", "add", "--quiet", "--force", ...start]);
  return posix.join(worktreeOf(runId), prefix, ".");
}

export async function saveWorkspace(catalyst: Catalyst, runId: string): Promise<Workspace | undefined> {
  if (!existsSync(join(catalyst.root, worktreeOf(runId)))) return undefined;
  const git = gitOf(catalyst, worktreeOf(runId));
  const head = await git.run(["rev-parse", "HEAD"]);
  const [branch, tree] = [await git.branch(), await workingTree(git)];
  if (tree === (await git.run(["rev-parse", "HEAD^{tree}"]))) return { branch, head, snapshot: head };
  // A patch that is too long, or is not text, cannot be searched.
  if (
    await mayHoldSecret(catalyst, runId, () => git.output(["diff-tree", "-r", "--patch", head, tree])).catch(() => true)
  ) {
    stderr.line(`The uncommitted files of run ${runId} are not shared, since they may hold a secret.`);
    return { branch, head, snapshot: head, withheld: true };
  }
  const commit = ["commit-tree", "--no-gpg-sign", "-p", head, "-m", `Keep the files of run ${runId}`, tree];
  return { branch, head, snapshot: await git.run(commit, { env: await git.identity() }) };
}

/** Only a walk knows the values of a run's own secrets, so with any of them every change is suspect. */
async function mayHoldSecret(
  { store, templates, actions, host }: Catalyst,
  runId: string,
  patch: () => Promise<string>,
): Promise<boolean> {
  for (const { type } of (await store.read(runId)).events()) if (type === "secret") return true;
  const masker = templates.createMasker();
  for (const { name, secret } of Object.values(actions).flatMap(({ dependencies }) => dependencies?.env ?? [])) {
    if (secret && host.env[name]) masker.add(name, host.env[name]);
  }
  return masker.find(await patch()).length > 0;
}

/** Brings the worktree to `wanted`. `known` is how this clone last left it: anything since is someone's edit. */
export async function restoreWorkspace(
  catalyst: Catalyst,
  runId: string,
  wanted: Workspace,
  known?: Workspace,
): Promise<void> {
  const git = gitOf(catalyst, worktreeOf(runId));
  if (!existsSync(git.cwd)) await addWorktree(catalyst, runId);
  else if (wanted.snapshot === known?.snapshot) return;
  else if (!known || (await workingTree(git)) !== (await git.run(["rev-parse", `${known.snapshot}^{tree}`]))) {
    const message = `Run ${runId} went on in another clone, and ${worktreeOf(runId)} was edited here meanwhile.`;
    throw new CatalystError(message, "GitUncommittedChanges", "Move that folder away, and try again.");
  }
  await git.run(["checkout", "--quiet", "--force", "--detach", wanted.head]);
  await git.run(["clean", "--quiet", "--force", "-d"]);
  const { branch, head } = wanted;
  const tip = branch && (await git.commitOf(`refs/heads/${branch}`));
  // The worktree's own branch was made a moment ago, from whatever this clone has checked out.
  if (branch && (!tip || branch === branchOf(runId) || (await git.isAncestor(tip, head)))) {
    await checkOut(git, branch, head).catch((error: unknown) =>
      stderr.line(`The run's worktree is on no branch. ${messageOf(error)}`),
    );
  }
  await git.run(["read-tree", "--reset", "-u", wanted.snapshot]);
  await git.run(["reset", "--quiet"]);
}

/** Removes a run's worktree and its branch, or else says what would be lost. */
export async function removeWorktree(catalyst: Catalyst, runId: string): Promise<string | undefined> {
  const git = gitOf(catalyst, worktreeOf(runId));
  if (!existsSync(join(git.cwd, ".git"))) return "it is not a worktree";
  if (await git.run(["status", "--porcelain", "--untracked-files=normal"])) return "it has uncommitted changes";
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
  await gitOf(catalyst).run(["worktree", "remove", worktreeOf(runId)]);
  for (const branch of own) await gitOf(catalyst).ask(["branch", "--delete", "--force", branch]);
  return undefined;
}

export async function pruneWorktrees(catalyst: Catalyst): Promise<{ path: string; kept?: string }[]> {
  const folder = join(catalyst.root, WORKTREES);
  const results: { path: string; kept?: string }[] = [];
  for (const runId of existsSync(folder) ? readdirSync(folder).filter((name) => !name.startsWith(".")) : []) {
    const status = await catalyst.status(runId).then(
      (result) => result.status,
      (error: unknown) => {
        if (!isCatalystError(error) || error.code !== "RunNotFound") return "unreadable";
        return Date.now() - statSync(join(folder, runId)).mtimeMs < NEWBORN ? "starting" : "completed";
      },
    );
    const ended = status === "completed" || status === "cancelled";
    results.push({
      path: worktreeOf(runId),
      kept: ended ? await removeWorktree(catalyst, runId).catch(messageOf) : `its run is ${status}`,
    });
  }
  return results;
}
