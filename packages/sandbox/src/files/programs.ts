import { accessSync, constants } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { CatalystError, type Host } from "@catalyst/definition";
import { isWithin, look, realPath } from "./paths.js";

/** Where version managers and package managers keep programs and downloads, and no credentials. */
const TOOLCHAINS = [
  ...[".nvm", ".volta", ".fnm", ".asdf", ".bun", ".deno", ".pyenv", ".rbenv", ".rustup", ".sdkman", ".nix-profile"],
  ...[".cargo/bin", ".cargo/registry", ".cargo/git", "go/bin", "go/pkg/mod", ".m2/repository", ".local/bin"],
  ...[".local/lib", ".local/pipx", ".cache/node/corepack", ".cache/ms-playwright", ".cache/pypoetry/virtualenvs"],
  ...["fnm", "mise", "pipx", "pnpm", "virtualenvs", "uv/python", "uv/tools"].map((name) => `.local/share/${name}`),
];
/** These have credentials beside their `bin`. */
const SHARED_PREFIXES = /\/\.(local|cargo|config|docker|kube|aws|azure|gem|composer|fly|pulumi|opencode|claude)$/;

/** Milliseconds. Short steps in a row do not each look again. */
const REMEMBERED_FOR = 1000;
const toolchains = new WeakMap<Host, { at: number; folders: string[] }>();

/** What stays readable in the folders that are hidden, so that the programs on the PATH go on working. */
export function toolchainsOf(host: Host, homes: string[]): string[] {
  const known = toolchains.get(host);
  if (known && Date.now() - known.at < REMEMBERED_FOR) return known.folders;
  const folders = [...new Set(findToolchains(host, homes))];
  toolchains.set(host, { at: Date.now(), folders });
  return folders;
}

function findToolchains(host: Host, homes: string[]): string[] {
  const known = homes.flatMap((home) => TOOLCHAINS.map((path) => join(home, path)));
  const installed = [...pathOf(host.env), dirname(process.execPath)].flatMap((folder) => {
    const prefix = dirname(realPath(folder));
    // A `bin` beside a `lib` is part of an installation. Any other may be a folder of scripts among the user's files.
    const isWhole = basename(folder) === ".bin" || (look(join(prefix, "lib")) && !SHARED_PREFIXES.test(prefix));
    return isWhole ? [folder, prefix] : [folder];
  });
  // A link among the project's files may be a step's, and lead anywhere.
  return [...known, ...installed].filter((path) => !isWithin(host.root, path) && look(path));
}

export function pathOf(env: Host["env"]): string[] {
  return (env.PATH ?? "/usr/bin:/bin").split(delimiter).filter((folder) => isAbsolute(folder));
}

/** Finds a program as the host would. A step that sets its own PATH still needs its shell, whose folder is then added. */
export function locateProgram(host: Host, command: string, env: Record<string, string>, cwd: string): string {
  const folders = command.includes("/") ? [cwd] : (env.PATH ?? "/usr/bin:/bin").split(delimiter);
  const own = folders.map((folder) => resolve(cwd, folder, command)).find(isProgram);
  const found = own ?? (command.includes("/") ? undefined : host.findProgram(command));
  if (found === undefined)
    throw new CatalystError(
      `The program "${command}" was not found.`,
      "ProgramNotFound",
      "Install it, or add its folder to the PATH.",
    );
  if (own === undefined) env.PATH = [env.PATH ?? [], dirname(found)].flat().join(delimiter);
  return found;
}

/** What must be readable to run a file. One in a folder that steps write may be a link of theirs, and gets nothing. */
export function installFolderOf(file: string, writable: string[]): string[] {
  if (writable.some((folder) => isWithin(folder, file))) return [];
  const real = realPath(file);
  return [file, packagesAround(real) ?? real];
}

/** The outermost `node_modules` that holds a path, since a package may need any other in it. */
export function packagesAround(path: string): string | undefined {
  return /^.*?\/node_modules(?=\/|$)/.exec(path)?.[0];
}

function isProgram(path: string): boolean {
  try {
    if (!look(path)) return false;
    accessSync(path, constants.X_OK);
    return look(realPath(path))?.isFile() === true;
  } catch {
    return false;
  }
}
