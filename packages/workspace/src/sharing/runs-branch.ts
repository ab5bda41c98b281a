import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CatalystError, isCatalystError } from "@catalyst/definition";
import type { Git } from "../git/git.js";

export const RUNS_BRANCH = "catalyst/runs";
const TRIES = 20;

/** The scratch folders in use, which a process that exits in the middle of a run must not leave behind. */
const scratches = new Set<string>();

function removeScratches(): void {
  for (const scratch of scratches) rmSync(scratch, { recursive: true, force: true });
}

/** The remote branch that holds shared runs. It is read and changed in a scratch folder, never in the checkout. */
export class RunsBranch {
  readonly #scratch = mkdtempSync(join(tmpdir(), "catalyst-runs-"));
  readonly folder = join(this.#scratch, "files");

  private constructor(private readonly git: Git) {
    mkdirSync(this.folder);
  }

  /** Lends the branch to `work`, and removes the scratch folder afterwards. */
  static async use<T>(git: Git, work: (branch: RunsBranch) => Promise<T>): Promise<T> {
    if (!(await git.hasOrigin())) {
      throw new CatalystError(
        "Runs are shared through the remote named origin, and this project has none.",
        "GitUnknownRemote",
        'Commit, and add one with "git remote add origin URL".',
      );
    }
    const branch = new RunsBranch(git);
    if (scratches.size === 0) process.once("exit", removeScratches);
    scratches.add(branch.#scratch);
    try {
      return await work(branch);
    } finally {
      scratches.delete(branch.#scratch);
      if (scratches.size === 0) process.off("exit", removeScratches);
      rmSync(branch.#scratch, { recursive: true, force: true });
    }
  }

  /** Fills `folder` with the branch as it is now, and gives its commit. */
  async refresh(): Promise<string | undefined> {
    const tip = await this.git.fetch(RUNS_BRANCH);
    await this.#inFolder("read-tree", "--reset", "-u", tip ?? (await this.git.run(["mktree"])));
    await this.#inFolder("clean", "--quiet", "--force", "-dx");
    return tip;
  }

  /**
   * Commits what `change` does to `folder`, and pushes without force. If someone else pushed first, `change` runs again
   * on their result: so of two who claim a run, one sees the other's claim. `keep` is a commit to carry along.
   */
  async update(message: string, change: (folder: string) => void, keep?: string): Promise<void> {
    for (let tries = 1; ; tries++) {
      const tip = await this.refresh();
      change(this.folder);
      writeFileSync(join(this.folder, ".gitattributes"), "* -text\n");
      await this.#inFolder("add", "--all", "--force");
      const parents = [tip, keep].filter((parent) => parent !== undefined);
      // Two clones that make one change in the same second must not make one commit, or both would think they won.
      const text = `${message} [skip ci]\n\nChange: ${randomUUID()}`;
      const commit = await this.git.commitTree(await this.#inFolder("write-tree"), parents, text);
      try {
        await this.git.run(["push", "--quiet", "--no-verify", "origin", `${commit}:refs/heads/${RUNS_BRANCH}`]);
        return;
      } catch (error) {
        const now = await this.git.fetch(RUNS_BRANCH);
        // The push may have landed though its reply was lost.
        if (now && (await this.git.isAncestor(commit, now))) return;
        const raced = now !== tip || (isCatalystError(error) && /lock/.test(error.message));
        if (!raced || tries === TRIES) throw error;
        await new Promise((resolve) => setTimeout(resolve, Math.random() * 50 * tries));
      }
    }
  }

  async #inFolder(...args: string[]): Promise<string> {
    const GIT_DIR = await this.git.run(["rev-parse", "--absolute-git-dir"]);
    const env = { GIT_DIR, GIT_WORK_TREE: this.folder, GIT_INDEX_FILE: join(this.#scratch, "index") };
    const settings = ["core.sparseCheckout=false", "core.symlinks=false", "core.fsmonitor=false"].flatMap((setting) => [
      "-c",
      setting,
    ]);
    return this.git.run(["-C", this.folder, ...settings, ...args], env);
  }
}
