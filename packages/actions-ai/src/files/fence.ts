import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { ActionContext } from "@catalyst/definition";
import { PRESETS } from "../presets/presets.js";

const OURS = [".xe/runs", ".xe/playbooks", ".xe/actions", ".xe/config.yaml", ".xe/config.yml", ".git"];
/** Files that name commands for an agent's own program to run. Writing one would amount to having a shell. */
export const AGENT_SETTINGS: string[] = PRESETS.flatMap(({ settingsFiles }) => settingsFiles);
const MOST_LINKS = 40;

interface FenceOptions {
  /** A further file that is neither read nor written. */
  denied?: string;
  /** A folder of ours that may be read and not written, also from a sandbox. */
  readable?: string;
  /** Further settings files of the agent that is running, in the form of a preset's. */
  settings?: string[];
}

/** Decides which paths an agent's file tools may touch. */
export class Fence {
  /** Absolute paths of the files and folders that are neither read nor written. */
  readonly denied: string[];
  readonly #real: string[];
  readonly #writable: string[];

  constructor(
    private readonly context: ActionContext,
    private readonly options: FenceOptions = {},
  ) {
    const { root, cwd, playbook, env } = context;
    const ours = [root, cwd].flatMap((folder) => OURS.map((path) => join(folder, path)));
    this.denied = [
      ...new Set(
        [...ours, playbook.file ?? [], playbook.files ?? [], context.hidden ?? [], options.denied ?? []].flat(),
      ),
    ];
    this.#real = this.denied.map((path) => realPath(path).toLowerCase());
    this.#writable = [root, cwd, env.TMPDIR ?? tmpdir()].map((folder) => realPath(folder));
  }

  /** Why the path is refused, if it is. */
  refusal(path: string, access: "read" | "write"): string | undefined {
    const real = realPath(this.#absolute(path));
    const { readable } = this.options;
    if (readable && isWithin(realPath(readable), real))
      return access === "read" ? undefined : `Writing ${path} is denied: it belongs to the workflow that runs you.`;
    const refusal = this.trespass(path, access) ?? this.context.sandbox?.refusal(this.#absolute(path), access);
    if (refusal || access === "read" || this.#writable.some((folder) => isWithin(folder, real))) return refusal;
    return `Writing ${path} is denied: it is outside the project.`;
  }

  /** The same, but only for the workflow's own files and agents' settings. */
  trespass(path: string, access: "read" | "write"): string | undefined {
    const absolute = this.#absolute(path);
    // Some file systems ignore letter case.
    const real = realPath(absolute).toLowerCase();
    if (this.#real.some((denied) => isWithin(denied, real)) || real.split(sep).includes(".git"))
      return `Access to ${path} is denied: it belongs to the workflow that runs you.`;
    const configures = access === "write" && [real, absolute.toLowerCase()].some((one) => this.#isSettings(one));
    return configures ? `Writing ${path} is denied: it configures the agent itself.` : undefined;
  }

  /** The absolute path. It throws where that is refused. */
  allowed(path: string, access: "read" | "write"): string {
    const refusal = this.refusal(path, access);
    if (refusal) throw new Error(refusal);
    return this.#absolute(path);
  }

  #absolute(path: string): string {
    const { cwd, env } = this.context;
    return resolve(
      cwd,
      path.trim().replace(/^~(?=$|[\\/])/, () => env.HOME ?? homedir()),
    );
  }

  #isSettings(path: string): boolean {
    // The project itself may lie in an agent's folder, as the worktrees that agents make do.
    const base = this.#writable.slice(0, 2).find((folder) => isWithin(folder.toLowerCase(), path)) ?? "";
    const rest = `${path.slice(base.length).replaceAll(sep, "/")}/`;
    return [...AGENT_SETTINGS, ...(this.options.settings ?? [])].some((name) =>
      rest.includes(`/${name.replace(/\/?$/, "/")}`),
    );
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
