import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Host } from "@catalyst/definition";
import { Git } from "../git/git.js";
import type { WorkspaceOptions } from "../options.js";
import { keepAlive, keptObjects, refNameOf, runIdOf } from "../snapshots/refs.js";
import { Repository } from "../snapshots/repository.js";
import { scan } from "../snapshots/scan.js";
import { worktreeOf } from "../worktrees/worktrees.js";
import { complete, reduce } from "./omitted-files.js";
import { secretTest } from "./secrets.js";

/**
 * A run's snapshots are on the remote as a line of commits under a ref of their own, which can be deleted as the runs
 * branch's history cannot. Each commit's subject names an object. Its body has a blob's bytes, or a tree's omitted files.
 */
const SHARED = "refs/catalyst/shared/";
const CARRIER = /^(\w+) Keep (tree|blob) (\w+)\n(.*)$/gm;

interface Carried {
  tree: string;
  type: string;
  id: string;
  body: Buffer;
}

/**
 * Pushes the run's snapshots that the remote lacks, and counts those that stay here since they may hold a secret.
 * Undefined if the run has none. `head` is a commit that goes to the remote with the run.
 */
export async function pushSnapshots(
  options: WorkspaceOptions,
  runId: string,
  head: string | undefined,
): Promise<{ withheld: number } | undefined> {
  const repository = await repositoryOf(options.host, runId);
  const objects = repository ? await keptObjects(repository, runId) : [];
  if (!repository || objects.length === 0) return undefined;
  const { git, exact } = repository;
  const earlier = await fetchTip(options.host, runId);
  const there = new Set((await carriedBy(git, earlier)).map(({ id }) => id));
  const [base, emptyTree] = [await lastPushed(git), await git.run(["mktree"])];
  const mayHoldSecret = await secretTest(options, runId);
  const isSafe = async (tree: string): Promise<boolean> => {
    for (const shared of new Set([base ?? emptyTree, head]))
      if (shared && !(await mayHoldSecret(exact, shared, tree))) return true;
    return false;
  };

  let [tip, withheld] = [earlier, 0];
  for (const [id, type] of new Map(objects.map(({ id, type }) => [id, type]))) {
    if (there.has(id)) continue;
    const { tree, omitted: body } =
      type === "tree"
        ? await reduce(repository, base ?? emptyTree, id)
        : { tree: emptyTree, omitted: await exact.bytes(["cat-file", "blob", id]) };
    if (options.knownSecrets().find(body.toString()).length > 0 || !(await isSafe(tree))) {
      withheld++;
      continue;
    }
    // With `base` as a parent, git sends only the files that the remote lacks.
    const parents = [tip, base].filter((parent) => parent !== undefined);
    tip = await git.commitTree(tree, parents, `Keep ${type} ${id}\n\n${body.toString("base64")}`);
  }
  if (tip !== earlier) await push(options.host, [`${tip}:${SHARED}${refNameOf(runId)}`]);
  return { withheld };
}

/** Keeps in this clone what the remote has of a run's snapshots. */
export async function fetchSnapshots(host: Host, runId: string): Promise<void> {
  const repository = await repositoryOf(host, runId);
  if (!repository) return;
  const here = new Set((await keptObjects(repository, runId)).map(({ id }) => id));
  const carried = (await carriedBy(repository.git, await fetchTip(host, runId))).filter(({ id }) => !here.has(id));
  // This stores the files of submodules and the filtered ones, as this clone has them.
  if (carried.some(({ type, body }) => type === "tree" && body.length > 0)) await scan(repository);
  const ids: string[] = [];
  for (const { tree, type, body } of carried) {
    const id =
      type === "tree"
        ? await complete(repository, { tree, omitted: body })
        : (await repository.exact.bytes(["hash-object", "-w", "--stdin"], { input: body })).toString().trim();
    if (id) ids.push(id);
  }
  if (ids.length > 0) await keepAlive(repository, runId, ids);
}

/** Deletes from the remote the snapshots of runs that have left it. */
export async function dropSharedSnapshots(host: Host, look: () => Promise<(runId: string) => boolean>): Promise<void> {
  // Listed first, so that a run that begins meanwhile is not taken for one that has left.
  const refs = (await new Git(host).run(["ls-remote", "origin", `${SHARED}*`])).match(/(?<=\t).+/g) ?? [];
  if (refs.length === 0) return;
  const isThere = await look();
  const gone = refs.filter((ref) => ref.startsWith(SHARED) && !isThere(runIdOf(ref.slice(SHARED.length))));
  if (gone.length > 0)
    await push(
      host,
      gone.map((ref) => `:${ref}`),
    );
}

function repositoryOf(host: Host, runId: string): Promise<Repository | undefined> {
  const worktree = join(host.root, worktreeOf(runId));
  return Repository.around(host, existsSync(join(worktree, ".git")) ? worktree : host.root);
}

async function push(host: Host, refspecs: string[]): Promise<void> {
  const flags = ["--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no"];
  await new Git(host).run(["push", ...flags, "origin", ...refspecs]);
}

/** No ref here names the commits, which would show in `git log --all`. */
async function fetchTip(host: Host, runId: string): Promise<string | undefined> {
  const [git, ref] = [new Git(host), `${SHARED}${refNameOf(runId)}`];
  const [tip] = /^\w+/.exec(await git.run(["ls-remote", "origin", ref])) ?? [];
  if (tip)
    await git.run(["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "origin", ref]);
  return tip;
}

async function carriedBy(git: Git, tip: string | undefined): Promise<Carried[]> {
  if (!tip) return [];
  const log = await git.output(["rev-list", "--first-parent", "--format=%T %s%n%b", tip, "--not", "--remotes", "--"]);
  return Array.from(log.matchAll(CARRIER), ([, tree = "", type = "", id = "", body = ""]) => ({
    tree,
    type,
    id,
    body: Buffer.from(body, "base64"),
  }));
}

/** The newest commit of HEAD's history that origin has. */
async function lastPushed(git: Git): Promise<string | undefined> {
  const unpushed = await git.run(["rev-list", "--boundary", "HEAD", "--not", "--remotes=origin", "--"]);
  return unpushed ? /^-(\w+)/m.exec(unpushed)?.[1] : git.commitOf("HEAD");
}
