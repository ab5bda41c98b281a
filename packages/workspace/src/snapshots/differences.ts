import type { Git } from "../git/git.js";
import { type Name, namesIn, textOf } from "./names.js";
import type { FileChange } from "./types.js";

export const LINK = "120000";
export const EXECUTABLE = "100755";
export const SUBMODULE = "160000";

export interface Entry {
  mode: string;
  id: string;
}

export interface Difference {
  name: Name;
  before?: Entry;
  after?: Entry;
}

export async function differences(git: Git, from: string, to: string): Promise<Difference[]> {
  const fields = namesIn(await git.bytes(compare(from, to, "-z", "--raw")));
  const entry = (mode = "", id = ""): Entry | undefined => (Number(mode) === 0 ? undefined : { mode, id });
  return Array.from({ length: fields.length / 2 }, (_, at) => {
    const [oldMode, newMode, oldId, newId] = (fields[2 * at] ?? "").slice(1).split(" ");
    return { name: fields[2 * at + 1] ?? "", before: entry(oldMode, oldId), after: entry(newMode, newId) };
  });
}

export async function changes(git: Git, from: string, to: string): Promise<FileChange[]> {
  const [all, counts] = await Promise.all([
    differences(git, from, to),
    git.bytes(compare(from, to, "-z", "--numstat")),
  ]);
  const lines = new Map(
    namesIn(counts).map((line) => {
      const [added, deleted, ...name] = line.split("\t");
      return [name.join("\t"), [added, deleted].map((count) => (count === "-" ? null : Number(count)))];
    }),
  );
  return all.map(({ name, before, after }) => {
    const [additions = null, deletions = null] = lines.get(name) ?? [];
    return { path: textOf(name), status: !before ? "added" : after ? "modified" : "deleted", additions, deletions };
  });
}

export async function patch(
  git: Git,
  from: string,
  to: string,
  { stat }: { stat?: boolean } = {},
): Promise<Uint8Array> {
  if (stat) return git.bytes(compare(from, to, "--stat"));
  const text = (await git.bytes(compare(from, to, "--patch", "--binary", "--full-index"))).toString("latin1");
  // Without quotes, `git apply` misreads git's own heading for a file in a folder whose name ends in a space.
  const quoted = text.replace(/(?<=^|\n)diff --git a\/(.* \/.*) b\/\1\n/g, 'diff --git "a/$1" "b/$1"\n');
  return Buffer.from(quoted, "latin1");
}

function compare(from: string, to: string, ...flags: string[]): string[] {
  return ["diff-tree", "-r", "--no-renames", ...flags, "--end-of-options", from, to, "--"];
}
