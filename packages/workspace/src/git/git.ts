import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { CatalystError, type Host } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import type { Options as ExecaOptions } from "execa";
import { gitFault } from "./faults.js";

/** A pathspec that leaves out the runs of every project in a repository. */
export const NOT_RUNS = ":(top,glob,exclude)**/.xe/runs/**";
const FETCH_TRIES = 4;
const MAX_OUTPUT = 2 ** 31 - 1;

type Variables = Record<string, string | undefined>;

interface CallOptions {
  env?: Variables;
  input?: Uint8Array | string;
}

/** Git in the project's folder or in another, for Catalyst's own plumbing. It never prompts. */
export class Git {
  readonly cwd: string;

  constructor(
    private readonly host: Pick<Host, "root" | "env" | "findProgram" | "spawn">,
    folder = ".",
    private readonly variables: Variables = {},
  ) {
    this.cwd = resolve(host.root, folder);
  }

  /** What it prints, untrimmed. */
  async output(args: string[], env?: Variables): Promise<string> {
    return (await this.bytes(args, { env })).toString();
  }

  /** What it prints, for names and contents that need not be text. `accept` is an exit code that is no failure. */
  async bytes(args: string[], options: CallOptions & { accept?: number } = {}): Promise<Buffer> {
    const { failed, exitCode, stdout, said } = await this.#call(args, options);
    if (failed && (exitCode === undefined || exitCode !== options.accept))
      throw gitFault(commandIn(args), this.cwd, said());
    return stdout;
  }

  /** What it prints, piece by piece, for more than memory should hold. */
  async *stream(args: string[], input: string): AsyncGenerator<Buffer> {
    const { execa } = await import("execa");
    const [program, all, options] = this.#command(args, { input });
    const child = execa(program, all, { ...options, buffer: { stdout: false } });
    try {
      yield* child.iterable({ binary: true }) as AsyncIterable<Buffer>;
      const { failed, stderr } = await child;
      if (failed) throw gitFault(commandIn(args), this.cwd, asBuffer(stderr).toString());
    } finally {
      child.kill();
    }
  }

  /** Git in the same folder, with these variables for every command. */
  with(variables: Variables): Git {
    return new Git(this.host, this.cwd, { ...this.variables, ...variables });
  }

  async run(args: string[], env?: Variables): Promise<string> {
    return (await this.output(args, env)).trim();
  }

  /** For a command that runs the user's hooks. Those may open `/dev/stderr`, which takes the host's pipes. */
  async runWithHooks(args: string[], config: string[] = []): Promise<void> {
    const { settings, env } = this.#setUp(config);
    const { exitCode, bytes } = await this.host.spawn("git", [...settings, ...args], {
      cwd: this.cwd,
      env,
      bytes: true,
    });
    if (exitCode !== 0) throw gitFault(commandIn(args), this.cwd, Buffer.from(bytes?.stderr ?? "").toString());
  }

  within(folder: string): Git {
    return new Git(this.host, resolve(this.cwd, folder));
  }

  /** For a question that git answers with its exit code: undefined is no. */
  async ask(args: string[]): Promise<string | undefined> {
    const { failed, stdout } = await this.#call(args);
    return failed ? undefined : stdout.toString().trim();
  }

  commitOf(revision: string): Promise<string | undefined> {
    return this.ask(["rev-parse", "--quiet", "--verify", "--end-of-options", `${revision}^{commit}`]);
  }

  /** Whether git is installed, and this is a checkout with a commit. */
  async hasCommit(): Promise<boolean> {
    return this.host.findProgram("git") !== undefined && (await this.commitOf("HEAD")) !== undefined;
  }

  async hasOrigin(): Promise<boolean> {
    return (await this.hasCommit()) && (await this.run(["remote"])).split("\n").includes("origin");
  }

  /** Undefined on a detached HEAD. */
  async branch(): Promise<string | undefined> {
    return (await this.run(["branch", "--show-current"])) || undefined;
  }

  async isAncestor(older: string, newer: string): Promise<boolean> {
    return (await this.ask(["merge-base", "--is-ancestor", older, newer])) !== undefined;
  }

  /** Fetches a branch of origin, even into a shallow clone, and gives its commit. Undefined if there is no such branch. */
  async fetch(branch: string): Promise<string | undefined> {
    const refspec = `+refs/heads/${branch}:${trackingRef(branch)}`;
    for (let tries = 1; ; tries++) {
      try {
        await this.run(["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--", "origin", refspec]);
        return await this.commitOf(trackingRef(branch));
      } catch (error) {
        if (messageOf(error).includes("couldn't find remote ref")) return undefined;
        // Two processes in one clone can fetch a branch at the same moment.
        if (tries === FETCH_TRIES || !/cannot lock ref|unable to update local ref|\.lock'/.test(messageOf(error)))
          throw error;
      }
    }
  }

  /** Makes a commit that no branch has, also on a machine where git has not been told who is there. */
  async commitTree(tree: string, parents: string[], message: string): Promise<string> {
    const identity: Variables = {};
    for (const role of ["AUTHOR", "COMMITTER"]) {
      if (await this.ask(["var", `GIT_${role}_IDENT`])) continue;
      identity[`GIT_${role}_NAME`] = "Catalyst";
      identity[`GIT_${role}_EMAIL`] = "catalyst@localhost";
    }
    const lineage = parents.flatMap((parent) => ["-p", parent]);
    const made = await this.bytes(["commit-tree", "--no-gpg-sign", ...lineage, tree], {
      env: identity,
      input: `${message}\n`,
    });
    return made.toString().trim();
  }

  /** The tree that committing everything but runs would give. The user's index stays as it is. */
  async workingTree(): Promise<string> {
    const folder = await mkdtemp(join(tmpdir(), "catalyst-index-"));
    const index = { GIT_INDEX_FILE: join(folder, "index") };
    try {
      await this.run(["read-tree", "HEAD"], index);
      await this.#addAll([NOT_RUNS], index);
      return await this.run(["write-tree"], index);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  /** Git cannot add a repository within this one that has no commit yet, so such a one is left out. */
  async #addAll(exclusions: string[], index: Variables): Promise<void> {
    try {
      await this.run(["add", "--all", "--", ":/", ...exclusions], index);
    } catch (error) {
      const [, folder] = /'(.*?)\/?' does not have a commit checked out/.exec(messageOf(error)) ?? [];
      const exclusion = `:(top,literal,exclude)${folder}`;
      if (folder === undefined || exclusions.includes(exclusion)) throw error;
      await this.#addAll([...exclusions, exclusion], index);
    }
  }

  #setUp(config: string[] = []): { settings: string[]; env: Record<string, string | undefined> } {
    const { env } = this.host;
    const token = env.GITHUB_TOKEN || env.GH_TOKEN;
    const server = (env.GITHUB_SERVER_URL || "https://github.com").replace(/\/+$/, "");
    // Asked after the user's own helpers, and only for GitHub's address. The token stays out of arguments and files.
    const helper = `credential.${server}.helper=!f() { echo username=x-access-token; echo "password=$CATALYST_GIT_TOKEN"; }; f`;
    return {
      settings: [...(token ? [helper] : []), "core.quotePath=false", ...config].flatMap((setting) => ["-c", setting]),
      env: {
        ...env,
        // A hook that starts a run passes these on, and they would win over `cwd`.
        GIT_DIR: undefined,
        GIT_WORK_TREE: undefined,
        GIT_INDEX_FILE: undefined,
        GIT_COMMON_DIR: undefined,
        GIT_TERMINAL_PROMPT: "0",
        GIT_OPTIONAL_LOCKS: "0",
        LANGUAGE: "en",
        CATALYST_GIT_TOKEN: token,
        ...this.variables,
      },
    };
  }

  async #call(
    args: string[],
    options: CallOptions = {},
  ): Promise<{ failed: boolean; exitCode?: number; stdout: Buffer; said(): string }> {
    const command = this.#command(args, options);
    const { execa } = await import("execa");
    const result = await execa(...command);
    const { failed, exitCode, isMaxBuffer, signal, shortMessage = "" } = result;
    // That is no answer to a question.
    if (signal && !isMaxBuffer) throw gitFault(args[0] ?? "", this.cwd, shortMessage);
    const [stdout, stderr] = [asBuffer(result.stdout), asBuffer(result.stderr)];
    const said = (): string =>
      exitCode === undefined || isMaxBuffer ? shortMessage : `${stderr}\n${stdout.subarray(0, 4096)}`;
    return { failed, exitCode, stdout, said };
  }

  #command(args: string[], { env: variables, input }: CallOptions): [string, string[], ExecaOptions] {
    const program = this.host.findProgram("git");
    if (!program)
      throw new CatalystError(
        'The program "git" was not found.',
        "ProgramNotFound",
        "Install git, or put it on the PATH.",
      );
    const { settings, env } = this.#setUp();
    const options: ExecaOptions = {
      cwd: this.cwd,
      ...(input === undefined ? { stdin: "ignore" } : { input }),
      encoding: "buffer",
      maxBuffer: MAX_OUTPUT,
      reject: false,
      stripFinalNewline: false,
      // Ctrl-C must not kill the push that saves an interrupted run, and ssh must have no terminal to ask on.
      detached: process.platform !== "win32",
      extendEnv: false,
      env: { ...env, ...variables },
    };
    return [program, [...settings, ...args], options];
  }
}

function asBuffer(output: unknown): Buffer {
  return output instanceof Uint8Array ? Buffer.from(output.buffer, output.byteOffset, output.length) : Buffer.alloc(0);
}

/** The command's name, which comes after any settings. */
function commandIn(args: string[]): string {
  return args.find((arg, at) => !arg.startsWith("-") && !/^-c$/i.test(args[at - 1] ?? "")) ?? "";
}

export function trackingRef(branch: string): string {
  return `refs/remotes/origin/${branch}`;
}
