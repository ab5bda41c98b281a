import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import type { Host } from "@catalyst/definition";
import { nestedWithUnpushed } from "../git/submodules.js";
import { addWorktree, type WorktreeOptions } from "./add-worktree.js";
import { changes, patch } from "./differences.js";
import { noteIfElsewhere } from "./elsewhere.js";
import { baseWithAgreed, merge } from "./merge.js";
import { putFiles } from "./put-files.js";
import { keepAlive } from "./refs.js";
import { realFolder, removeWorktree } from "./remove-worktree.js";
import { Repository } from "./repository.js";
import { scan } from "./scan.js";
import { type Aftermath, type Swap, swap, swapBack, type View } from "./swap.js";
import { inUse, isHeld, readMark } from "./swap-mark.js";
import type { FileChange, Snapshot } from "./types.js";

export { releaseSnapshots } from "./release.js";
export type { Aftermath, View } from "./swap.js";
export type { FileChange, Snapshot, WorktreeSettings } from "./types.js";

/** A git working folder, and its snapshots. Paths are from its top, with slashes, and trees are object ids. */
export class Checkout {
  /** Absolute, and with no link in it. */
  readonly top: string;

  private constructor(private readonly repository: Repository) {
    this.top = repository.top;
  }

  /** The checkout that holds a folder, which need not exist yet. Undefined outside git, or without git. */
  static async around(host: Host, folder: string): Promise<Checkout | undefined> {
    const repository = await Repository.around(host, folder);
    return repository && new Checkout(repository);
  }

  /**
   * Stores the files as they are, and keeps them for the run. With `since`, what was ignored then stays out, and what
   * was in it stays in, whatever the ignore rules have become. The files that a gate is shown are never stored.
   */
  async take(runId: string, { since }: { since?: Snapshot } = {}): Promise<Snapshot> {
    await this.mend();
    const { own } = readMark(this.repository) ?? {};
    if (own) {
      await this.#keep(runId, [own.tree, own.ignored ?? []].flat());
      return own;
    }
    const [files, position] = await Promise.all([scan(this.repository, since), this.#position()]);
    await this.#keep(runId, files.ignored ? [files.tree, files.ignored] : [files.tree]);
    return { ...files, ...position };
  }

  /** Shows a gate other files than `own`, which are those that are there. */
  swap(runId: string, own: Snapshot, view: View): Promise<Swap> {
    this.refuseIfSwapped();
    return swap(this.repository, runId, own, view);
  }

  refuseIfSwapped(): void {
    const mark = readMark(this.repository);
    if (mark && isHeld(this.repository, mark)) throw inUse(mark);
  }

  /** Puts back the files that were swapped for a gate whose process has died. */
  async mend(): Promise<Aftermath | undefined> {
    const mark = readMark(this.repository);
    return mark && !isHeld(this.repository, mark) ? swapBack(this.repository, mark) : undefined;
  }

  /** Has git ignore a folder, in this clone alone. */
  exclude(folder: string): void {
    const file = join(this.repository.commonDir, "info", "exclude");
    const line = `/${relative(this.top, folder)
      .replaceAll(sep, "/")
      .replace(/[\\*?[ !#]/g, "\\$&")}/`;
    if (existsSync(file) && readFileSync(file, "utf8").split(/\r?\n/).includes(line)) return;
    mkdirSync(dirname(file), { recursive: true });
    appendFileSync(file, `\n# Catalyst's hidden checks\n${line}\n`);
  }

  /** Whether any commit, on any branch, has had a file in this folder, or the next one would. */
  async hasKnown(folder: string): Promise<boolean> {
    const { git } = this.repository;
    const path = `:(literal)${relative(this.top, folder)}`;
    return Boolean(
      (await git.ask(["ls-files", "--", path])) || (await git.ask(["rev-list", "-1", "--all", "--", path])),
    );
  }

  /** Keeps a tree that `merge` made. */
  keep(runId: string, tree: string): Promise<void> {
    return this.#keep(runId, [tree]);
  }

  async has(tree: string): Promise<boolean> {
    return (await this.repository.exact.ask(["cat-file", "-t", "--end-of-options", tree])) === "tree";
  }

  async changes(from: string, to: string): Promise<FileChange[]> {
    return changes(this.repository.exact, from, to);
  }

  /** A patch that `git apply` takes, or with `stat` a summary of it. */
  async patch(from: string, to: string, options?: { stat?: boolean }): Promise<Uint8Array> {
    return patch(this.repository.exact, from, to, options);
  }

  /**
   * Makes each path that differs between the trees as it is in `to`. After a crash, call it again. It throws
   * `FilesInTheWay`, and changes nothing, if it would destroy a file or an edit that neither tree has.
   */
  putFiles(from: string, to: string, options?: { only?: (path: string) => boolean }): Promise<void> {
    return putFiles(this.repository, from, to, options);
  }

  /** Merges line by line, and touches no file. With `partlyMade`, `ours` may have some of the change to `theirs` already. */
  async merge(
    base: string,
    ours: string,
    theirs: string,
    { partlyMade }: { partlyMade?: boolean } = {},
  ): Promise<{ tree: string } | { conflicts: string[] }> {
    const from = partlyMade ? await baseWithAgreed(this.repository, { base, ours, theirs }) : base;
    return merge(this.repository.exact, { base: from, ours, theirs });
  }

  /** Makes a linked worktree with the snapshot's HEAD and files. Whatever an earlier try left there is removed. */
  async addWorktree(folder: string, snapshot: Snapshot, options: WorktreeOptions): Promise<Checkout> {
    return new Checkout(await addWorktree(this.repository, realFolder(folder), snapshot, options));
  }

  /** Whether removing this worktree would lose commits that were made since `start`. */
  async unsavedCommits(start: Snapshot): Promise<boolean> {
    const { git } = this.repository;
    const { head } = await this.#position();
    const saved = [start.head ?? [], "--branches", "--remotes"].flat();
    if (head && head !== start.head && (await git.run(["rev-list", "-1", head, "--not", ...saved, "--"]))) return true;
    return (await nestedWithUnpushed(git)) !== undefined;
  }

  /** Whether nothing is uncommitted. */
  async isClean(): Promise<boolean> {
    const status = ["status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=none"];
    return (await this.repository.git.run(["-c", "core.fsmonitor=false", ...status])) === "";
  }

  /** Removes a worktree of this repository, whatever it holds. Branches that were made in it stay. */
  async removeWorktree(folder: string): Promise<void> {
    await removeWorktree(this.repository, realFolder(folder));
  }

  async #keep(runId: string, ids: string[]): Promise<void> {
    await noteIfElsewhere(this.repository);
    await keepAlive(this.repository, runId, ids);
  }

  async #position(): Promise<Pick<Snapshot, "head" | "branch">> {
    const { git } = this.repository;
    const both = await git.ask(["rev-parse", "HEAD", "--symbolic-full-name", "HEAD", "--"]);
    const [head = null, ref] = both?.split("\n") ?? [null, await git.run(["symbolic-ref", "HEAD"])];
    return { head, branch: ref?.startsWith("refs/heads/") ? ref.slice("refs/heads/".length) : null };
  }
}
