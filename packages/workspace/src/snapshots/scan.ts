import { CatalystError } from "@catalyst/definition";
import type { Git } from "../git/git.js";
import { differences } from "./differences.js";
import { among, isCatalystsOwn, isLeftOut } from "./left-out.js";
import { type Listing, list, listNested } from "./listing.js";
import { finderIn, isStorable, listOf, lookIn, type Name, namesIn } from "./names.js";
import { withIndex } from "./private-index.js";
import type { Repository } from "./repository.js";
import type { Snapshot } from "./types.js";

type Earlier = Pick<Snapshot, "tree" | "ignored">;

/** Stores the working folder as a tree. Nothing keeps that alive yet. */
export function scan(repository: Repository, since?: Earlier): Promise<Earlier> {
  return withIndex(repository, (git) => scanInto(git, repository, since));
}

/** Brings the index of `git` up to date with the working folder, and writes its tree. */
export async function scanInto(git: Git, repository: Repository, since?: Earlier): Promise<Earlier> {
  const [touched, listing, indexed, ignoredBefore] = await allSettled([
    git.bytes(["diff-files", "-z", "--name-only"]).then(namesIn),
    list(repository.git).then((found) => {
      // Nothing needs the second walk before the end, so it goes on while the index is written.
      found.ignored().catch(() => {});
      return found;
    }),
    git.bytes(["ls-files", "-z"]).then(namesIn),
    readIgnored(git, since),
  ]);
  const { unhashed, unwanted, listings } = await choose(repository, listing, { indexed, touched, ignoredBefore });
  if (unwanted.length > 0)
    await git.bytes(["update-index", "-z", "--force-remove", "--stdin"], { input: listOf(unwanted) });
  const recordIgnored = async (): Promise<string | undefined> => {
    const ignored = (await Promise.all(listings.map((one) => one.ignored()))).flat();
    const all = [...new Set([...ignoredBefore, ...ignored.filter((name) => !isCatalystsOwn(name))])].sort();
    return all.length === ignoredBefore.length ? since?.ignored : writeIgnored(git, all);
  };
  let [tree, record] = await allSettled([addAndWrite(git, unhashed), recordIgnored()]);
  if (since && since.tree !== tree) {
    // A file of the earlier snapshot that is still there has only come to be ignored.
    const look = lookIn(repository.top);
    const missing = (await differences(git, since.tree, tree)).filter(({ after }) => !after).map(({ name }) => name);
    const hidden = missing.filter((name) => !isLeftOut(name) && isStorable(look(name)));
    if (hidden.length > 0) tree = await addAndWrite(git, hidden);
  }
  return record ? { tree, ignored: record } : { tree };
}

/** Works out what the index lacks and what it must lose, also for the repositories within. */
async function choose(
  repository: Repository,
  top: Listing,
  { indexed, touched, ignoredBefore }: Record<"indexed" | "touched" | "ignoredBefore", Name[]>,
): Promise<{ unhashed: Name[]; unwanted: Name[]; listings: Listing[] }> {
  const [wasIgnored, look] = [among(ignoredBefore), lookIn(repository.top)];
  const [isTouched, isWanted] = [new Uint8Array(indexed.length), new Uint8Array(indexed.length)];
  const placeOf = finderIn(indexed);
  for (const name of touched) isTouched[placeOf(name)] = 1;
  const [listings, unhashed] = [[top], new Set<Name>()];
  for (const listing of listings) {
    for (const listed of listing.names) {
      if (wasIgnored(listed)) continue;
      const place = placeOf(listed);
      if (place === -1 || isTouched[place]) {
        const name = listed.replace(/\/$/, "");
        const stats = isCatalystsOwn(name) ? undefined : look(name);
        if (stats?.isDirectory()) listings.push(await listNested(repository, name, listing));
        if (!isStorable(stats) || isLeftOut(name)) continue;
        unhashed.add(name);
      }
      if (place !== -1) isWanted[place] = 1;
    }
  }
  return {
    unhashed: [...unhashed],
    unwanted: indexed.filter((_, place) => !isWanted[place]),
    listings,
  };
}

async function addAndWrite(git: Git, names: Name[]): Promise<string> {
  if (names.length > 0)
    await git.bytes(["update-index", "-z", "--add", "--remove", "--replace", "--stdin"], { input: listOf(names) });
  return git.run(["write-tree"]);
}

export async function readIgnored(git: Git, since?: Earlier): Promise<Name[]> {
  if (!since?.ignored) return [];
  const record = await git.bytes(["cat-file", "blob", "--end-of-options", since.ignored]).catch(() => {
    throw new CatalystError(
      `The snapshot ${since.tree} is not in this repository, so what was ignored then is not known.`,
      "SnapshotMissing",
      "Go on in the clone where the run took it.",
    );
  });
  return namesIn(record);
}

async function writeIgnored(git: Git, names: Name[]): Promise<string> {
  return (await git.bytes(["hash-object", "-w", "--stdin"], { input: listOf(names) })).toString().trim();
}

/** As `Promise.all`, but nothing still works on the index when it rejects. */
async function allSettled<T extends readonly unknown[] | []>(
  tasks: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(tasks);
  return Promise.all(tasks);
}
