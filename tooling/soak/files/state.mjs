import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";

/** @typedef {{cwd: string, env: NodeJS.ProcessEnv}} Place */

/** @type {(folder: string) => string[]} */
const namesIn = (folder) => (existsSync(folder) ? readdirSync(folder) : []);

/** Each file, link and folder, read without git. @type {(top: string, folder?: string) => [string, string][]} */
function entriesOf(top, folder = "") {
  return namesIn(join(top, folder)).flatMap((child) => {
    const name = join(folder, child);
    if (child === ".git" || name === ".xe/runs") return [];
    const [path, stats] = [join(top, name), lstatSync(join(top, name))];
    if (stats.isDirectory())
      return name.startsWith(".xe") ? entriesOf(top, name) : [[name, "folder"], ...entriesOf(top, name)];
    return [
      [name, stats.isSymbolicLink() ? readlinkSync(path) : `${stats.mode.toString(8)} ${readFileSync(path, "latin1")}`],
    ];
  });
}

/** @type {(place: Place) => Record<string, string>} */
export const filesOf = ({ cwd }) => Object.fromEntries(entriesOf(cwd));

/** What no run may change. @type {(place: Place) => Record<string, string>} */
export function usersOwn(place) {
  /** @type {(...args: string[]) => string} */
  const git = (...args) => execFileSync("git", args, { ...place, encoding: "utf8" });
  const files = [".git/index", ".git/HEAD", ".git/config", ".git/modules/lib/index", "notes.txt", "kept.log", ".env"];
  return {
    ...Object.fromEntries(files.map((name) => [name, readFileSync(join(place.cwd, name), "latin1")])),
    refs: git("for-each-ref", "refs/heads", "refs/tags", "refs/stash"),
    stash: git("stash", "list"),
    worktrees: git("worktree", "list", "--porcelain"),
    locks: namesIn(join(place.cwd, ".git"))
      .filter((name) => name.endsWith(".lock"))
      .join(),
  };
}

/** Whether any object has the text of an ignored file or of `.env`. @type {(place: Place) => boolean} */
export function storesSecret(place) {
  return execFileSync("git", ["cat-file", "--batch-all-objects", "--batch"], { ...place, maxBuffer: 1 << 28 }).includes(
    "hush-",
  );
}

/** What a killed process was in the middle of, by what it left. @type {(place: Place, pid: number, since: number) => string[]} */
export function tracesOf({ cwd }, pid, since) {
  const own = join(cwd, ".git", "catalyst-snapshots");
  const worktrees = join(cwd, ".git", "worktrees");
  const drafts = [own, ...namesIn(worktrees).map((name) => join(worktrees, name, "catalyst-snapshots"))].flatMap(
    namesIn,
  );
  /** @type {(folder: string, ending: string) => boolean} */
  const hasNew = (folder, ending) =>
    namesIn(folder).some(
      (name) =>
        name.endsWith(ending) && (lstatSync(join(folder, name), { throwIfNoEntry: false })?.ctimeMs ?? 0) >= since,
    );
  const folders = [".", "one", "two", "moved", "lib"].map((name) => join(cwd, name));
  return Object.entries({
    "taking a snapshot": drafts.some((name) => name.includes(`-${pid}-`)),
    "writing the checkout's files": folders.some(
      (folder) => lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() && hasNew(folder, ".draft"),
    ),
    "making a worktree": hasNew(own, ".processes"),
    "removing a worktree": [own, join(cwd, ".xe/worktrees/.steps/r")].some((folder) => hasNew(folder, ".removed")),
  }).flatMap(([what, found]) => (found ? [what] : []));
}
