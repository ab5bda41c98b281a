import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { ActionContext } from "@catalyst/definition";

const OURS = [".xe/runs", ".xe/playbooks", ".xe/actions", ".xe/config.yaml", ".xe/config.yml", ".git"];
/** Files that name commands for an agent's own program to run. Writing one would amount to having a shell. */
const STARTS_COMMANDS = /(^|[\\/])(\.claude[\\/](settings[^\\/]*\.json|hooks[\\/].*)|\.claude\.json|\.mcp\.json)$/i;
const MOST_LINKS = 40;

/** Decides which paths an agent's file tools may touch. */
export class Fence {
  /** Absolute paths of the files and folders that are neither read nor written. */
  readonly denied: string[];
  readonly #real: string[];
  readonly #writable: string[];

  constructor(
    private readonly context: ActionContext,
    alsoDenied: string[] = [],
  ) {
    const { root, cwd, playbook, env } = context;
    const ours = [root, cwd].flatMap((folder) => OURS.map((path) => join(folder, path)));
    this.denied = [...new Set([...ours, playbook.file ?? [], playbook.files ?? [], alsoDenied].flat())];
    this.#real = this.denied.map((path) => realPath(path).toLowerCase());
    this.#writable = [root, cwd, env.TMPDIR ?? tmpdir()].map((folder) => realPath(folder));
  }

  /** Why the path is refused, if it is. */
  refusal(path: string, access: "read" | "write"): string | undefined {
    const { cwd, env } = this.context;
    const expanded = path.trim().replace(/^~(?=$|[\\/])/, () => env.HOME ?? homedir());
    const real = realPath(resolve(cwd, expanded));
    // Some file systems ignore letter case.
    const folded = real.toLowerCase();
    if (this.#real.some((denied) => isWithin(denied, folded)) || folded.split(sep).includes(".git"))
      return `Access to ${path} is denied: it belongs to the workflow that runs you.`;
    if (access === "read") return undefined;
    if (STARTS_COMMANDS.test(real)) return `Writing ${path} is denied: it configures the agent itself.`;
    if (this.#writable.some((folder) => isWithin(folder, real))) return undefined;
    return `Writing ${path} is denied: it is outside the project.`;
  }
}

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Follows links, also for a path that does not exist yet. */
function realPath(path: string, links = 0): string {
  try {
    return realpathSync.native(path);
  } catch {
    if (dirname(path) === path) return path;
    const folder = realPath(dirname(path), links);
    const target = links < MOST_LINKS ? linkTarget(path) : undefined;
    return target === undefined ? join(folder, basename(path)) : realPath(resolve(folder, target), links + 1);
  }
}

function linkTarget(path: string): string | undefined {
  try {
    return lstatSync(path).isSymbolicLink() ? readlinkSync(path) : undefined;
  } catch {
    return undefined;
  }
}
