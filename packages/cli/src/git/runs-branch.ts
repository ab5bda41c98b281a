import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Git } from "@catalyst/actions-git/internal";
import { isCatalystError } from "@catalyst/definition";

export const RUNS_BRANCH = "catalyst/runs";
const TRIES = 20;

/** The remote branch that holds shared runs. It is read and changed in a scratch folder, never in the checkout. */
export class RunsBranch {
  readonly #scratch = mkdtempSync(join(tmpdir(), "catalyst-runs-"));
  readonly folder = join(this.#scratch, "files");

  constructor(private readonly git: Git) {
    mkdirSync(this.folder);
    process.once("exit", this.close);
  }

  readonly close = (): void => {
    process.off("exit", this.close);
    rmSync(this.#scratch, { recursive: true, force: true });
  };

  /** Fills `folder` with the branch as it is now, and gives its commit. */
  async refresh(): Promise<string | undefined> {
    const tip = await this.git.fetch("origin", RUNS_BRANCH);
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
      const parents = [tip, keep].flatMap((commit) => (commit ? ["-p", commit] : []));
      const args = [
        "commit-tree",
        "--no-gpg-sign",
        ...parents,
        "-m",
        `${message} [skip ci]`,
        await this.#inFolder("write-tree"),
      ];
      const commit = await this.git.run(args, { env: await this.git.identity() });
      try {
        await this.git.run(["push", "--quiet", "--no-verify", "origin", `${commit}:refs/heads/${RUNS_BRANCH}`]);
        return;
      } catch (error) {
        const now = await this.git.fetch("origin", RUNS_BRANCH);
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
    return this.git.run(["-C", this.folder, ...settings, ...args], { env });
  }
}
