import { resolve } from "node:path";
import { type ActionContext, CatalystError, type PlaybookActionDependencies, usable } from "@catalyst/definition";
import { isUnusable } from "@catalyst/definition/kit";
import { withConfinedHooks } from "./confined-hooks.js";

export const NEEDS_GIT: PlaybookActionDependencies = {
  cli: [{ name: "git", versionCommand: "git --version", minVersion: "2.31.0", installDocs: "https://git-scm.com" }],
};

export type GitContext = Pick<ActionContext, "cwd" | "env" | "spawn" | "guard">;

interface CallOptions {
  stdin?: string;
  env?: Record<string, string>;
  /** Settings for this call, as `name=value`. */
  config?: string[];
  /** An exit code that is no failure. */
  allowed?: number;
  /** What it prints is for people, as what a hook prints is, and so becomes the step's output. */
  shown?: boolean;
}

/** Commands that run no hook. */
const ONLY_READS =
  /^(rev-parse|rev-list|merge-base|check-ref-format|check-ignore|var|config|ls-.*|cat-file|log|for-each-ref)$/;

/** What git says, the error's code, and what to do about it. */
const FAULTS: [RegExp, string, string][] = [
  [/not a git repository/i, "GitNotARepository", "Set the step's `cwd` to a checkout, or run `git init`."],
  [
    /non-fast-forward|fetch first|stale info/,
    "GitPushRejected",
    "The remote has newer commits. Merge them, then resume.",
  ],
  [
    /refusing to allow .* to create or update workflow/,
    "GitPushRejected",
    'The push changes .github/workflows, as merging the base branch can. Use a token with the "workflows" permission.',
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

  within(folder: string): Git {
    return new Git(this.context, resolve(this.cwd, folder));
  }

  async bytes(args: string[], options: CallOptions = {}): Promise<Buffer> {
    const { exitCode, stdout, stderr, bytes } = await this.#spawn(args, options);
    if (exitCode === 0 || exitCode === options.allowed) return Buffer.from(bytes?.stdout ?? usable(stdout));
    const said = [bytes?.stderr ?? stderr, bytes?.stdout ?? stdout]
      .map((printed) => (isUnusable(printed) ? printed.$unusable.message : Buffer.from(printed).toString()))
      .join("\n")
      .replace(/^hint:.*\n/gm, "")
      .trim();
    const [, code = "GitCommandFailed", guidance = "Put right what git reports, then resume the run."] =
      FAULTS.find(([pattern]) => pattern.test(said)) ?? [];
    throw new CatalystError(`git ${args[0]} failed in ${this.cwd}: ${said}`, code, guidance);
  }

  /** The fields of what it prints with `-z`. */
  async fields(args: string[], options?: CallOptions): Promise<Buffer[]> {
    const fields = (await this.bytes(args, options)).toString("latin1").split("\0");
    return fields.slice(0, -1).map((field) => Buffer.from(field, "latin1"));
  }

  async run(args: string[], options?: CallOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().trim();
  }

  /** For a question that git answers with its exit code: undefined is no. */
  async ask(args: string[]): Promise<string | undefined> {
    const { exitCode, stdout, bytes } = await this.#spawn(args);
    if (exitCode !== 0) return undefined;
    const printed = Buffer.from(bytes?.stdout ?? usable(stdout));
    return printed.toString().trim();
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

  mergeBase(one: string, other: string): Promise<string | undefined> {
    return this.ask(["merge-base", one, other]);
  }

  async isRefName(ref: string): Promise<boolean> {
    return !ref.includes("\0") && (await this.ask(["check-ref-format", ref])) !== undefined;
  }

  /** Throws unless `name` can only be read as a branch: no option, refspec or revision. */
  async checkBranchName(name: string): Promise<void> {
    const plain = !/^[-+]|^(HEAD|@)$/.test(name);
    if (plain && (await this.isRefName(`refs/heads/${name}`))) return;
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

  async #spawn(args: string[], options: CallOptions = {}): ReturnType<GitContext["spawn"]> {
    const { guard } = this.context;
    if (!guard) return this.#start(args, options);
    // Through these too, git could run what a sandboxed step has written.
    const config = [...(options.config ?? []), "core.fsmonitor=false", "safe.bareRepository=explicit"];
    if (ONLY_READS.test(args[0] ?? "")) return this.#start(args, { ...options, config });
    const places = await this.ask([
      "rev-parse",
      "--path-format=absolute",
      "--show-toplevel",
      "--git-dir",
      "--git-path",
      "hooks",
    ]);
    return withConfinedHooks(guard, places?.split("\n"), (hooks) =>
      this.#start(args, { ...options, config: [...config, `core.hooksPath=${hooks}`] }),
    );
  }

  #start(args: string[], { stdin, env, config = [], shown }: CallOptions): ReturnType<GitContext["spawn"]> {
    const token = this.context.env.GITHUB_TOKEN || this.context.env.GH_TOKEN;
    // Asked after the user's own helpers, and only for GitHub's address. The token stays out of arguments and files.
    const helper = `credential.${serverOf(this.context.env)}.helper=!f() { echo username=x-access-token; echo "password=$CATALYST_GIT_TOKEN"; }; f`;
    const settings = [...(token ? [helper] : []), "core.quotePath=false", ...config];
    return this.context.spawn("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], {
      cwd: this.cwd,
      stdin,
      quiet: !shown,
      bytes: true,
      unconfined: true,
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
