import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Host } from "@catalyst/definition";
import { Git } from "../git/git.js";

/** How git exits where there is no checkout, or one that it will not work in, such as another user's. */
const REFUSED = 128;
/** Git reads an empty file by this name on Windows too. */
const NOTHING = "/dev/null";
export const NO_HOOKS = ["-c", `core.hooksPath=${NOTHING}`];
const NO_CONVERSIONS = "* -text -eol -crlf -filter -ident -working-tree-encoding !diff !merge\n";

/** Where a checkout's parts are, and the two ways to run git on it. */
export class Repository {
  readonly top: string;
  /** The folder that all worktrees share, with the objects and refs. */
  readonly commonDir: string;
  /** Our own folder within this worktree's git folder. */
  readonly privateDir: string;
  readonly objectFormat: string;
  /** With the user's settings, index and refs. */
  readonly git: Git;

  private constructor(
    readonly host: Host,
    { top, gitDir, commonDir, objectFormat }: Record<"top" | "gitDir" | "commonDir" | "objectFormat", string>,
  ) {
    this.top = realpathSync(top);
    this.commonDir = realpathSync(commonDir);
    this.privateDir = join(gitDir, "catalyst-snapshots");
    this.objectFormat = objectFormat;
    // Naming the git folder keeps a command from finding an outer repository once this one is removed.
    this.git = new Git(host, this.top, { GIT_DIR: gitDir, GIT_WORK_TREE: this.top });
  }

  static async around(host: Host, folder: string): Promise<Repository | undefined> {
    const start = realpathSync(nearest(resolve(host.root, folder), isFolder) ?? host.root);
    if (!nearest(start, (each) => existsSync(join(each, ".git"))) || !host.findProgram("git")) return undefined;
    const git = new Git(host, start);
    const questions = ["--show-toplevel", "--absolute-git-dir", "--git-common-dir", "--show-object-format"];
    const ask = async (...asked: string[]): Promise<string> =>
      (await git.bytes(["rev-parse", ...asked], { accept: REFUSED })).toString().slice(0, -1);
    const all = await ask(...questions);
    if (!all) return undefined;
    const lines = all.split("\n");
    // A folder's name can have a line end in it.
    const [top = "", gitDir = "", commonDir = "", objectFormat = ""] =
      lines.length === questions.length ? lines : await Promise.all(questions.map((one) => ask(one)));
    return new Repository(host, { top, gitDir, commonDir: resolve(start, commonDir), objectFormat });
  }

  /**
   * Git on the same files and objects, from a git folder of our own. No filter, line-end rule, hook or other setting of
   * the user's reaches it, so bytes and modes go in and out as they are.
   */
  get exact(): Git {
    return this.git.with(this.exactVariables);
  }

  get exactVariables(): Record<string, string | undefined> {
    const gitDir = join(this.privateDir, "git");
    if (!existsSync(join(gitDir, "HEAD"))) this.#make(gitDir);
    return {
      GIT_DIR: gitDir,
      GIT_OBJECT_DIRECTORY: join(this.commonDir, "objects"),
      GIT_CONFIG_GLOBAL: NOTHING,
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_CONFIG_COUNT: undefined,
      GIT_CONFIG_PARAMETERS: undefined,
      GIT_DIFF_OPTS: undefined,
      GIT_EXTERNAL_DIFF: undefined,
    };
  }

  #make(gitDir: string): void {
    const isPosix = this.host.platform !== "win32";
    const isGroupWritable = isPosix && (statSync(join(this.commonDir, "objects")).mode & 0o2020) === 0o2020;
    const config = [
      "[core]",
      "repositoryFormatVersion = 1",
      `fileMode = ${isPosix}`,
      `protectNTFS = ${!isPosix}`,
      "longPaths = true",
      `sharedRepository = ${isGroupWritable}`,
      "fsync = objects",
      "fsyncMethod = batch",
      "[extensions]",
      `objectFormat = ${this.objectFormat}`,
      "[index]",
      "version = 4",
      "[merge]",
      "directoryRenames = false",
    ];
    const draft = `${gitDir}-${randomUUID()}`;
    for (const folder of ["refs", "info"]) mkdirSync(join(draft, folder), { recursive: true });
    const files = {
      HEAD: "ref: refs/heads/none\n",
      config: `${config.join("\n")}\n`,
      "info/attributes": NO_CONVERSIONS,
    };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(draft, name), text, { flush: true });
    try {
      renameSync(draft, gitDir);
    } catch (error) {
      rmSync(draft, { recursive: true });
      // Another process may have been first.
      if (!existsSync(join(gitDir, "HEAD"))) throw error;
    }
  }
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function nearest(folder: string, test: (folder: string) => boolean): string | undefined {
  if (test(folder)) return folder;
  return dirname(folder) === folder ? undefined : nearest(dirname(folder), test);
}
