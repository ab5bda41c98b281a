import { fields, type Git, pathspecs } from "./git.js";
import { workingTree } from "./scratch-index.js";

export interface Diff {
  patch: string;
  /** Paths start at the top of the repository. A binary file has no counts. */
  files: { path: string; additions: number | null; deletions: number | null }[];
  additions: number;
  deletions: number;
}

/** From a commit to the files as they are now. */
export async function diffSince(git: Git, revision: string, paths?: string[]): Promise<Diff> {
  const now = await workingTree(git);
  const then = (await git.commitOf(revision)) ?? (await git.run(["mktree"]));
  const compare = (...format: string[]): Promise<string> =>
    git.output(["diff-tree", "-r", ...format, then, now, ...pathspecs(paths)]);
  const files = fields(await compare("--numstat", "-z")).map((entry) => {
    const [added, deleted, ...path] = entry.split("\t");
    const count = (text?: string): number | null => (text === "-" ? null : Number(text));
    return { path: path.join("\t"), additions: count(added), deletions: count(deleted) };
  });
  const sum = (key: "additions" | "deletions"): number => files.reduce((total, file) => total + (file[key] ?? 0), 0);
  return { patch: await compare("--patch"), files, additions: sum("additions"), deletions: sum("deletions") };
}
