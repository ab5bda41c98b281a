import type { CheckResult, CliDependency, EnvDependency, Host, PlaybookActionDependencies } from "@catalyst/definition";

type Machine = Pick<Host, "platform" | "env" | "spawn"> & Partial<Pick<Host, "findProgram">>;

const VERSION_TIMEOUT = 10_000;

/** Finds out whether the programs and environment variables that actions need are there. */
export class DependencyChecker {
  readonly #machine: Machine;

  /** Looks at the machine that `host` stands for, and by default at this one. */
  constructor(host: Machine = thisMachine()) {
    this.#machine = host;
  }

  async checkCli({ name, versionCommand, minVersion, platforms, installDocs }: CliDependency): Promise<CheckResult> {
    if (platforms && !platforms.includes(this.#machine.platform)) return { available: true };
    const advice = installDocs ? `See ${installDocs}` : "Install it, and put it on the PATH.";
    const printed = versionCommand === undefined ? undefined : await this.#output(versionCommand.trim().split(/\s+/));
    if (printed === undefined && !(await this.#found(name))) {
      return { available: false, error: `The program "${name}" was not found. ${advice}` };
    }
    const version = /\d+(\.\d+){1,2}/.exec(printed ?? "")?.[0];
    if (version === undefined) return { available: true };
    if (minVersion === undefined) return { available: true, version };
    if (atLeast(version, minVersion)) return { available: true, version, meetsMinVersion: true };
    const error = `"${name}" is at version ${version}, and ${minVersion} or later is needed. ${advice}`;
    return { available: true, version, meetsMinVersion: false, error };
  }

  async checkEnv({ name, required = true, description }: EnvDependency): Promise<CheckResult> {
    if (this.#machine.env[name]) return { available: true };
    const error = `The environment variable ${name} is not set.${description ? ` ${description}` : ""}`;
    return required ? { available: false, error } : { available: false };
  }

  /** All that is missing, a sentence each. A program is run only where its version matters. `supplied` variables count as set. */
  async missing(
    { cli = [], env = [] }: PlaybookActionDependencies = {},
    supplied: Readonly<Record<string, unknown>> = {},
  ): Promise<string[]> {
    const results = await Promise.all([
      ...cli.map((program) => this.checkCli(program.minVersion ? program : { ...program, versionCommand: undefined })),
      ...env.filter(({ name }) => !supplied[name]).map((variable) => this.checkEnv(variable)),
    ]);
    return results.flatMap(({ error }) => error ?? []);
  }

  async #found(name: string): Promise<boolean> {
    if (this.#machine.findProgram) return this.#machine.findProgram(name) !== undefined;
    return (await this.#output([this.#machine.platform === "win32" ? "where" : "which", name])) !== undefined;
  }

  async #output([command = "", ...args]: string[]): Promise<string | undefined> {
    const result = await this.#machine.spawn(command, args, { timeout: VERSION_TIMEOUT }).catch(() => undefined);
    return result?.exitCode === 0 ? `${result.stdout}\n${result.stderr}` : undefined;
  }
}

function atLeast(version: string, least: string): boolean {
  const [have = [], need = []] = [version, least].map((text) => text.match(/\d+/g)?.map(Number) ?? []);
  const differs = need.findIndex((part, at) => part !== (have[at] ?? 0));
  return differs === -1 || (have[differs] ?? 0) > (need[differs] ?? 0);
}

/** Reached without an import, so that the engine can be bundled for a sandbox that has no `node:` modules. */
function thisMachine(): Machine {
  const { execFile } = process.getBuiltinModule("node:child_process");
  return {
    platform: process.platform,
    env: process.env,
    spawn: (command, args, options) =>
      new Promise((resolve) => {
        execFile(command, args, { timeout: options?.timeout }, (error, stdout, stderr) =>
          resolve({ exitCode: error ? 1 : 0, timedOut: error?.killed ?? false, stdout, stderr }),
        ).stdin?.end();
      }),
  };
}
