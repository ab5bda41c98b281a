import { CatalystError } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import type { Git } from "./git.js";

const FETCH_TRIES = 4;

/** A repository's remote. What this clone last saw of it may be stale, so each answer is asked for afresh. */
export class Remote {
  private constructor(
    private readonly git: Git,
    readonly name: string,
  ) {}

  static async find(git: Git, name: string): Promise<Remote | undefined> {
    return (await git.run(["remote"])).split("\n").includes(name) ? new Remote(git, name) : undefined;
  }

  static async require(git: Git, name: string): Promise<Remote> {
    const remote = await Remote.find(git, name);
    if (remote) return remote;
    const guidance = `Add it with "git remote add ${name} URL".`;
    throw new CatalystError(`The repository has no remote "${name}".`, "GitUnknownRemote", guidance);
  }

  trackingRef(branch: string): string {
    return `refs/remotes/${this.name}/${branch}`;
  }

  /** `main`, for `main` and for `origin/main`. */
  branchOf(revision: string): string {
    return revision.startsWith(`${this.name}/`) ? revision.slice(this.name.length + 1) : revision;
  }

  /** The commit that a ref has there. An annotated tag is listed twice, and the line that ends in `^{}` has that. */
  async commitOf(ref: string): Promise<string | undefined> {
    const listed = await this.git.run(["ls-remote", "--", this.name, ref, `${ref}^{}`]);
    const lines = listed.split("\n").map((line) => line.split("\t"));
    return (lines.find(([, name]) => name === `${ref}^{}`) ?? lines.find(([, name]) => name === ref))?.[0];
  }

  /** Fetches one branch, even into a shallow or single-branch clone. One that is gone is forgotten here too. */
  async fetchBranch(branch: string): Promise<string | undefined> {
    const tracking = this.trackingRef(branch);
    if (await this.#fetch(`+refs/heads/${branch}:${tracking}`)) return this.git.commitOf(tracking);
    if (await this.git.commitOf(tracking)) await this.git.ask(["update-ref", "--no-deref", "-d", tracking]);
    return undefined;
  }

  async fetchTag(tag: string): Promise<string | undefined> {
    const ref = `refs/tags/${tag}`;
    return (await this.#fetch(`${ref}:${ref}`)) ? this.git.commitOf(ref) : undefined;
  }

  /** The remote's newest commit of a branch of this name, or else the revision here, or else the remote's tag. */
  async resolve(revision: string): Promise<string | undefined> {
    const branch = this.branchOf(revision);
    const isName = branch !== "HEAD" && (await this.git.isRefName(`refs/heads/${branch}`));
    if (!isName) return this.git.commitOf(revision);
    return (await this.fetchBranch(branch)) ?? (await this.git.commitOf(revision)) ?? this.fetchTag(revision);
  }

  /** The commit where two histories part. A shallow clone fetches more of them until that is found. */
  async mergeBase(one: string, other: string): Promise<string | undefined> {
    for (const more of ["--deepen=100", "--unshallow"]) {
      const fork = await this.git.mergeBase(one, other);
      if (fork || (await this.git.run(["rev-parse", "--is-shallow-repository"])) !== "true") return fork;
      await this.#fetch("HEAD", [more]);
    }
    return this.git.mergeBase(one, other);
  }

  /** Gives false if the remote has no such ref. */
  async #fetch(refspec: string, flags: string[] = []): Promise<boolean> {
    for (let tries = 1; ; tries++) {
      try {
        await this.git.run([
          "fetch",
          "--quiet",
          "--no-tags",
          "--no-write-fetch-head",
          ...flags,
          "--",
          this.name,
          refspec,
        ]);
        return true;
      } catch (error) {
        if (/couldn't find remote ref/i.test(messageOf(error))) return false;
        // Worktrees share their refs, so two runs can fetch one branch at once.
        const isRace = /cannot lock ref|unable to update local ref|\.lock'|shallow file has changed/.test(
          messageOf(error),
        );
        if (tries === FETCH_TRIES || !isRace) throw error;
      }
    }
  }
}
