import { existsSync } from "node:fs";
import { differences, SUBMODULE } from "../snapshots/differences.js";
import { among } from "../snapshots/left-out.js";
import { fileAt, foldersOf, listOf, type Name, namesIn } from "../snapshots/names.js";
import { withEmptyIndex } from "../snapshots/private-index.js";
import type { Repository } from "../snapshots/repository.js";

/** A tree without some of its files, and those files as `git update-index --index-info` takes them. */
export interface ReducedTree {
  tree: string;
  omitted: Buffer;
}

/**
 * Takes out of a snapshot what its repository's remote is not meant to hold: the files of other repositories within it,
 * and those that a filter would have encrypted or stored elsewhere. `base` is a commit that the remote has.
 */
export async function reduce(repository: Repository, base: string, tree: string): Promise<ReducedTree> {
  const { top, git, exact } = repository;
  const changes = await differences(exact, base, tree);
  const added = changes.flatMap(({ name, after }) => (after ? [{ name, ...after }] : []));
  const names = added.map(({ name }) => name);
  const clones = [...new Set(names.flatMap(foldersOf))].filter((folder) => existsSync(fileAt(top, `${folder}/.git`)));
  const submodules = changes.filter(({ before }) => before?.mode === SUBMODULE).map(({ name }) => name);
  const answers = namesIn(await git.bytes(["check-attr", "-z", "--stdin", "filter"], { input: listOf(names) }));
  const filtered = names.filter((_, at) => !/^(unspecified|unset)$/.test(answers[3 * at + 2] ?? ""));
  const isOmitted = among([...[...clones, ...submodules].map((folder) => `${folder}/`), ...filtered]);
  const omitted = added.filter(({ name }) => isOmitted(name));
  if (omitted.length === 0) return { tree, omitted: Buffer.alloc(0) };
  const line = (mode: string, id: string, name: Name): string => `${mode} ${id}\t${name}`;
  return {
    tree: await edit(repository, tree, listOf(omitted.map(({ id, name }) => line("0", id, name)))),
    omitted: listOf(omitted.map(({ mode, id, name }) => line(mode, id, name))),
  };
}

/** The whole tree again, if this clone has the omitted files from its own checkout. */
export async function complete(repository: Repository, { tree, omitted }: ReducedTree): Promise<string | undefined> {
  return omitted.length === 0 ? tree : edit(repository, tree, omitted).catch(() => undefined);
}

function edit(repository: Repository, tree: string, entries: Buffer): Promise<string> {
  return withEmptyIndex(repository, async (git) => {
    await git.run(["read-tree", tree]);
    await git.bytes(["update-index", "-z", "--index-info"], { input: entries });
    return git.run(["write-tree"]);
  });
}
