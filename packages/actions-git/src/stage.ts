import { CatalystError } from "@catalyst/definition";
import type { Git } from "./git.js";
import { isExclusion, limitedTo, nameOf, pathspecsOf, statOf, statusOf } from "./paths.js";

/** Stages all changes, or those in `paths`. Gives the pathspecs to commit, of which there are none if nothing changed. */
export async function stage(git: Git, paths: string[] | undefined): Promise<string[]> {
  await refuseIgnored(git, paths ?? []);
  const all = await pathspecsOf(git, paths);
  const exclusions = all.filter(isExclusion);
  const given = all.length > 0 && all.length === exclusions.length ? ["."] : all.filter((one) => !isExclusion(one));
  const files = new Set(all.filter((_, index) => paths && statOf(git, paths[index] ?? "")?.isFile()));

  // Git refuses a whole command for one pathspec that matches nothing, such as a file that was never made.
  const matching = async (hasChanges: (pathspecs: string[]) => Promise<boolean>): Promise<string[]> => {
    if (given.length === 0 || !(await hasChanges([...given, ...exclusions]))) return [];
    const kept: string[] = [];
    for (const pathspec of given) {
      const isSure = given.length === 1 || (files.has(pathspec) && exclusions.length === 0);
      if (isSure || (await hasChanges([pathspec, ...exclusions]))) kept.push(pathspec);
    }
    return [...kept, ...exclusions];
  };
  const unstaged = await matching(async (some) =>
    (await statusOf(git, some)).some(({ letters }) => letters[1] !== " "),
  );
  if (unstaged.length > 0) await git.run(["add", "--all", ...limitedTo(unstaged)], { shown: true });
  return matching(async (some) => (await stagedFiles(git, limitedTo(some))).length > 0);
}

export async function stagedFiles(git: Git, limit: string[]): Promise<string[]> {
  return (await git.fields(["diff", "--cached", "--name-only", "--no-renames", "--no-relative", "-z", ...limit])).map(
    nameOf,
  );
}

/** A path that is ignored, or within a submodule, shows no change. As by `git add`, it is refused and not passed over. */
async function refuseIgnored(git: Git, paths: string[]): Promise<void> {
  const present = paths.filter((path) => statOf(git, path)).map((path) => `${path.replace(/^:/, "./:")}\0`);
  if (present.length === 0) return;
  const ignored = await git.fields(["check-ignore", "-z", "--stdin"], { stdin: present.join(""), allowed: 1 });
  if (ignored.length === 0) return;
  throw new CatalystError(
    `Git ignores ${ignored.map(nameOf).join(", ")}, so nothing was committed.`,
    "GitPathIgnored",
    'Take it out of `paths` or of .gitignore, or stage it first with "git add --force".',
  );
}
