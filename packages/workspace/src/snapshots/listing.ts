import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Git } from "../git/git.js";
import { type Name, nameOf, namesIn, textOf } from "./names.js";
import type { Repository } from "./repository.js";

export interface Listing {
  /** What is tracked, or untracked and not ignored. Some may be gone, and some may be repositories. */
  names: Name[];
  /** Ignored files, and ignored folders with a final slash. It takes another walk, which begins when it is first asked for. */
  ignored(): Promise<Name[]>;
}

/** Asks the user's own git, which alone knows all the ignore rules and what is tracked in spite of them. */
export async function list(git: Git, prefix: Name = ""): Promise<Listing> {
  const ask = async (...flags: string[]): Promise<Name[]> => {
    const args = ["-c", "core.fsmonitor=false", "ls-files", "-z", "--others", "--exclude-standard", ...flags];
    const names = namesIn(await git.bytes(args));
    return prefix ? names.map((name) => prefix + name) : names;
  };
  let ignored: Promise<Name[]> | undefined;
  return {
    names: await ask("--cached"),
    ignored() {
      // Git also lists a folder that only happens to hold nothing but ignored files, and then those files after it.
      ignored ??= ask("--ignored", "--directory").then((all) =>
        all.filter((name, at) => !(name.endsWith("/") && all[at + 1]?.startsWith(name))),
      );
      return ignored;
    },
  };
}

/** Lists a folder that git does not look into: a submodule or a clone. */
export async function listNested(repository: Repository, folder: Name, outer: Listing): Promise<Listing> {
  const prefix = `${folder}/`;
  const path = join(repository.top, textOf(folder));
  // No program can be started in a folder whose name is not UTF-8.
  if (nameOf(textOf(folder)) !== folder) return { names: [], ignored: async () => [prefix] };
  const git = repository.git.within(path).with({ GIT_DIR: join(path, ".git"), GIT_WORK_TREE: path });
  if (existsSync(join(path, ".git")) && (await git.ask(["rev-parse", "--git-dir"]))) return list(git, prefix);
  const isInside = (name: Name): boolean => name.startsWith(prefix) && name !== prefix;
  // A folder that has taken a tracked file's place is listed already.
  if (readdirSync(path).length === 0 || outer.names.some(isInside) || (await outer.ignored()).some(isInside))
    return { names: [], ignored: async () => [] };
  // These are files in a submodule that was never filled.
  const { GIT_DIR, GIT_OBJECT_DIRECTORY } = repository.exactVariables;
  return list(git.with({ GIT_DIR, GIT_OBJECT_DIRECTORY }), prefix);
}
