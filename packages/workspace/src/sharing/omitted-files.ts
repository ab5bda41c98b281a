import { existsSync } from "node:fs";
import { differences, SUBMODULE } from "../snapshots/differences.js";
import { editsOf, editTree } from "../snapshots/edit-tree.js";
import { among } from "../snapshots/left-out.js";
import { fileAt, foldersOf, listOf, namesIn } from "../snapshots/names.js";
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
  const added = changes.filter(({ after }) => after);
  const names = added.map(({ name }) => name);
  const clones = [...new Set(names.flatMap(foldersOf))].filter((folder) => existsSync(fileAt(top, `${folder}/.git`)));
  const submodules = changes.filter(({ before }) => before?.mode === SUBMODULE).map(({ name }) => name);
  const answers = namesIn(await git.bytes(["check-attr", "-z", "--stdin", "filter"], { input: listOf(names) }));
  const filtered = names.filter((_, at) => !/^(unspecified|unset)$/.test(answers[3 * at + 2] ?? ""));
  const isOmitted = among([...[...clones, ...submodules].map((folder) => `${folder}/`), ...filtered]);
  const omitted = added.filter(({ name }) => isOmitted(name));
  const removals = omitted.map(({ name, after }) => ({ name, before: after }));
  return { tree: await editTree(repository, tree, editsOf(removals)), omitted: editsOf(omitted) };
}

/** The whole tree again, if this clone has the omitted files from its own checkout. */
export function complete(repository: Repository, { tree, omitted }: ReducedTree): Promise<string | undefined> {
  return editTree(repository, tree, omitted).catch(() => undefined);
}
