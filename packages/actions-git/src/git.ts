import { type ActionContext, CatalystError, type PlaybookActionDependencies, usable } from "@catalyst/definition";

/** Matches the runs of every project in a repository. */
export const RUNS = ":(top,glob)**/.xe/runs/**";
const NOT_RUNS = ":(top,glob,exclude)**/.xe/runs/**";

export const NEEDS_GIT: PlaybookActionDependencies = {
  cli: [{ name: "git", versionCommand: "git --version", minVersion: "2.31.0", installDocs: "https://git-scm.com" }],
};

export type GitContext = Pick<ActionContext, "cwd" | "env" | "spawn">;

interface CallOptions {
  stdin?: string;
  env?: Record<string, string>;
}

/** What git says, the error's code, and what to do about it. */
const FAULTS: [RegExp, string, string][] = [
  [/not a git repository/i, "GitNotARepository", "Set the step's `cwd` to a checkout, or run `git init`."],
  [
    /non-fast-forward|fetch first|stale info/,
    "GitPushRejected",
    "The remote has newer commits. Merge them, then resume.",
  ],
  [/\[remote rejected\]/, "GitPushRejected", "Check the branch's protection rules, and your access."],
  [/would be (overwritten|removed)|not uptodate/, "GitUncommittedChanges", "Commit or stash those files, then resume."],
  [/already (checked out|used by worktree)/, "GitBranchInUse", 'Leave that branch there, or run "catalyst prune".'],
  [
    /Authentication failed|could not read Username|Permission denied \(/,
    "GitAuthenticationFailed",
    "Sign git in, or set GITHUB_TOKEN.",
  ],
  [
    /Could not resolve host|Failed to connect|Connection (reset|refused|timed out)/,
    "GitNetworkError",
    "Check the network, then resume.",
  ],
];

/** Git in one folder. It never prompts. */
export class Git {
  constructor(
    private readonly context: GitContext,
    readonly cwd: string = context.cwd,
  ) {}

  /** What it prints, untrimmed. */
  async output(args: string[], options?: CallOptions): Promise<string> {
    const { exitCode, stdout, stderr } = await this.#spawn(args, options);
    if (exitCode === 0) return usable(stdout);
    const said = `${usable(stderr)}\n${usable(stdout)}`.replace(/^hint:.*\n/gm, "").trim();
    const [, code = "GitCommandFailed", guidance = "Put right what git reports, then resume the run."] =
      FAULTS.find(([pattern]) => pattern.test(said)) ?? [];
    throw new CatalystError(`git ${args[0]} failed in ${this.cwd}: ${said}`, code, guidance);
  }

  async run(args: string[], options?: CallOptions): Promise<string> {
    return (await this.output(args, options)).trim();
  }

  /** For a question that git answers with its exit code: undefined is no. */
  async ask(args: string[]): Promise<string | undefined> {
    const { exitCode, stdout } = await this.#spawn(args);
    return exitCode === 0 ? usable(stdout).trim() : undefined;
  }

  commitOf(revision: string): Promise<string | undefined> {
    return this.ask(["rev-parse", "--quiet", "--verify", "--end-of-options", `${revision}^{commit}`]);
  }

  /** Undefined on a detached HEAD. */
  async branch(): Promise<string | undefined> {
    return (await this.run(["branch", "--show-current"])) || undefined;
  }

  async isAncestor(older: string, newer: string): Promise<boolean> {
    return (await this.ask(["merge-base", "--is-ancestor", older, newer])) !== undefined;
  }

  async hasRemote(remote: string): Promise<boolean> {
    return (await this.run(["remote"])).split("\n").includes(remote);
  }

  /** Fetches one branch, even into a shallow or single-branch clone. Undefined if the remote has no such branch. */
  async fetch(remote: string, branch: string): Promise<string | undefined> {
    const tracking = `refs/remotes/${remote}/${branch}`;
    for (let tries = 1; ; tries++) {
      try {
        await this.run([
          "fetch",
          "--quiet",
          "--no-tags",
          "--no-write-fetch-head",
          "--",
          remote,
          `+refs/heads/${branch}:${tracking}`,
        ]);
        return await this.commitOf(tracking);
      } catch (error) {
        const { message } = error as Error;
        if (message.includes("couldn't find remote ref")) return undefined;
        // Worktrees share their refs, so two runs can fetch one branch at once.
        if (tries === 4 || !/cannot lock ref|unable to update local ref|\.lock'/.test(message)) throw error;
      }
    }
  }

  /** Throws unless `name` can only be read as a branch: no option, refspec or revision. */
  async checkBranchName(name: string): Promise<void> {
    const plain = !/^[-+]|^(HEAD|@)$|\0/.test(name);
    if (plain && (await this.ask(["check-ref-format", `refs/heads/${name}`])) !== undefined) return;
    throw new CatalystError(
      `${JSON.stringify(name)} cannot be the name of a branch.`,
      "GitInvalidBranch",
      "Use letters, digits, dashes and slashes.",
    );
  }

  /** The environment that lets a commit be made on a machine where git has not been told who is there. */
  async identity(): Promise<Record<string, string>> {
    const env: Record<string, string> = {};
    for (const role of ["AUTHOR", "COMMITTER"]) {
      if (await this.ask(["var", `GIT_${role}_IDENT`])) continue;
      Object.assign(env, { [`GIT_${role}_NAME`]: "Catalyst", [`GIT_${role}_EMAIL`]: "catalyst@localhost" });
    }
    return env;
  }

  #spawn(args: string[], { stdin, env }: CallOptions = {}): ReturnType<GitContext["spawn"]> {
    const token = this.context.env.GITHUB_TOKEN || this.context.env.GH_TOKEN;
    // Asked after the user's own helpers, and only for GitHub's address. The token stays out of arguments and files.
    const helper = `credential.${serverOf(this.context.env)}.helper=!f() { echo username=x-access-token; echo "password=$CATALYST_GIT_TOKEN"; }; f`;
    return this.context.spawn("git", [...(token ? ["-c", helper] : []), "-c", "core.quotePath=false", ...args], {
      cwd: this.cwd,
      stdin,
      quiet: true,
      env: {
        // A hook that starts a run passes these on, and they would win over `cwd`.
        GIT_DIR: undefined,
        GIT_WORK_TREE: undefined,
        GIT_INDEX_FILE: undefined,
        GIT_TERMINAL_PROMPT: "0",
        GIT_OPTIONAL_LOCKS: "0",
        LANGUAGE: "en",
        CATALYST_GIT_TOKEN: token,
        ...env,
      },
    });
  }
}

export function serverOf(env: GitContext["env"]): string {
  return (env.GITHUB_SERVER_URL || "https://github.com").replace(/\/+$/, "");
}

/** The given paths as they are, or else the whole repository; never a run's files. */
export function pathspecs(paths: string[] | undefined): string[] {
  return ["--", ...(paths?.map((path) => `:(literal)${path}`) ?? [":/"]), NOT_RUNS];
}

/** The fields of what git prints with `-z`. */
export function fields(output: string): string[] {
  return output.split("\0").slice(0, -1);
}
