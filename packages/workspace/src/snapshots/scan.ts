import { CatalystError } from "@catalyst/definition";
import type { Git } from "../git/git.js";
import { differences } from "./differences.js";
import { among, isCatalystsOwn, isLeftOut } from "./left-out.js";
import { type Listing, list, listNested } from "./listing.js";
import { isStorable, listOf, lookIn, type Name, namesIn } from "./names.js";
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
  const [listing, ignoredBefore, indexed, touched] = await allSettled([
    list(repository.git),
    readIgnored(git, since),
    git.bytes(["ls-files", "-z"]).then(namesIn),
    git.bytes(["diff-files", "-z", "--name-only"]).then(namesIn),
  ]);
  const trusted = new Set(indexed);
  for (const name of touched) trusted.delete(name);
  const { wanted, unhashed, ignored } = await choose(repository, listing, trusted, among(ignoredBefore));
  const unwanted = indexed.filter((name) => !wanted.has(name));
  if (unwanted.length > 0)
    await git.bytes(["update-index", "-z", "--force-remove", "--stdin"], { input: listOf(unwanted) });
  let [tree, record] = await allSettled([
    addAndWrite(git, unhashed),
    writeIgnored(git, [...new Set([...ignoredBefore, ...ignored])].sort()),
  ]);
  if (since && since.tree !== tree) {
    // A file of the earlier snapshot that is still there has only come to be ignored.
    const look = lookIn(repository.top);
    const missing = (await differences(git, since.tree, tree)).filter(({ after }) => !after).map(({ name }) => name);
    const hidden = missing.filter((name) => !isLeftOut(name) && isStorable(look(name)));
    if (hidden.length > 0) tree = await addAndWrite(git, hidden);
  }
  return record ? { tree, ignored: record } : { tree };
}

/** Picks the files of the snapshot, also from the repositories within. `trusted` are in the index, and unchanged. */
async function choose(
  repository: Repository,
  top: Listing,
  trusted: Set<Name>,
  wasIgnored: (name: Name) => boolean,
): Promise<{ wanted: Set<Name>; unhashed: Name[]; ignored: Name[] }> {
  const [wanted, unhashed, look] = [new Set<Name>(), [] as Name[], lookIn(repository.top)];
  const listings = [top];
  for (const listing of listings) {
    for (const listed of listing.names) {
      if (wasIgnored(listed)) continue;
      if (trusted.has(listed)) {
        wanted.add(listed);
        continue;
      }
      const name = listed.replace(/\/$/, "");
      const stats = isCatalystsOwn(name) ? undefined : look(name);
      if (stats?.isDirectory()) listings.push(await listNested(repository, name, listing));
      else if (isStorable(stats) && !isLeftOut(name) && !wanted.has(name)) {
        wanted.add(name);
        unhashed.push(name);
      }
    }
  }
  const ignored = listings.flatMap((listing) => listing.ignored).filter((name) => !isCatalystsOwn(name));
  return { wanted, unhashed, ignored };
}

async function addAndWrite(git: Git, names: Name[]): Promise<string> {
  if (names.length > 0)
    await git.bytes(["update-index", "-z", "--add", "--remove", "--replace", "--stdin"], { input: listOf(names) });
  return git.run(["write-tree"]);
}

async function readIgnored(git: Git, since?: Earlier): Promise<Name[]> {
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

async function writeIgnored(git: Git, names: Name[]): Promise<string | undefined> {
  if (names.length === 0) return undefined;
  return (await git.bytes(["hash-object", "-w", "--stdin"], { input: listOf(names) })).toString().trim();
}

/** As `Promise.all`, but nothing still works on the index when it rejects. */
async function allSettled<T extends readonly unknown[] | []>(
  tasks: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(tasks);
  return Promise.all(tasks);
}
