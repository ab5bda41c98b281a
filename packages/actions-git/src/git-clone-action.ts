import { existsSync, readdirSync, statSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import {
  type ActionContext,
  CatalystError,
  type PlaybookAction,
  type PlaybookActionResult,
} from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { Git, NEEDS_GIT, serverOf } from "./git.js";
import { fillSubmodules } from "./submodules.js";

export interface GitCloneConfig {
  /** A URL, a folder, or `owner/name` on GitHub. */
  repository: string;
  /** The folder to clone into. By default the repository's name. */
  path?: string;
  /** The branch or tag that a new clone checks out. */
  branch?: string;
  /**
   * Fetches only this many commits.
   * @minimum 1
   */
  depth?: number;
  /** By default submodules are filled, and one that cannot be is a warning. `true` makes that a failure, and `false` leaves all empty. */
  submodules?: boolean;
}

interface Cloned {
  path: string;
  branch: string | null;
  sha: string | null;
  cloned: boolean;
}

/** Clones a repository. A clone that is already there is fetched, and its files are left alone. Its value is `{path, branch, sha, cloned}`. */
export class GitCloneAction implements PlaybookAction<GitCloneConfig> {
  static readonly primaryProperty = "repository";
  static readonly properties = { path: "path" } as const;
  static readonly dependencies = NEEDS_GIT;
  static readonly idempotent = true;

  async execute(config: GitCloneConfig, context: ActionContext): Promise<PlaybookActionResult<Cloned>> {
    const url = urlOf(config.repository.trim(), context);
    const target = resolve(context.cwd, config.path ?? basename(plain(url)).replace(/^.*:|^\.+$/, ""));
    const git = new Git(context, target);
    const cloned = !existsSync(target) || (statSync(target).isDirectory() && readdirSync(target).length === 0);
    if (cloned) await clone(url, target, config, context);
    else {
      const origin = existsSync(join(target, ".git")) ? await git.ask(["config", "remote.origin.url"]) : undefined;
      if (origin === undefined || plain(origin) !== plain(url)) {
        const message = `${target} is not empty, and is not a clone of ${plain(url)}.`;
        throw new CatalystError(message, "GitCloneTargetInUse", "Give another `path`, or move that folder away.");
      }
      await git.run(["fetch", "--quiet", "origin"]);
    }
    const [branch = null, sha = null] = [await git.branch(), await git.commitOf("HEAD")];
    return { value: { path: relative(context.cwd, target) || ".", branch, sha, cloned } };
  }
}

/** Clones beside the target and renames, so that a killed clone leaves nothing that looks finished. */
async function clone(
  url: string,
  target: string,
  { branch, depth, submodules }: GitCloneConfig,
  context: ActionContext,
): Promise<void> {
  const partial = join(dirname(target), `.${basename(target)}.cloning`);
  await mkdir(dirname(target), { recursive: true });
  await rm(partial, { recursive: true, force: true });
  const options = [...(branch ? [`--branch=${branch}`] : []), ...(depth ? [`--depth=${Math.floor(depth)}`] : [])];
  await new Git(context, dirname(target)).run(["clone", "--quiet", "--origin=origin", ...options, "--", url, partial], {
    shown: true,
  });
  try {
    if (submodules !== false) {
      await fillSubmodules(new Git(context, partial), (path, error) => {
        if (submodules || context.signal.aborted) throw error;
        context.logger.warning(`The submodule ${path} is empty. ${messageOf(error)}`);
      });
    }
  } catch (error) {
    await rm(partial, { recursive: true, force: true });
    throw error;
  }
  await rename(partial, target);
}

function urlOf(repository: string, { cwd, env }: ActionContext): string {
  const folder = resolve(cwd, repository);
  // A clone of `owner/name` may itself sit at that path, so only a spelled-out path wins over GitHub.
  if (/^\w[\w-]*\/[\w.-]+$/.test(repository) && !(repository.endsWith(".git") && existsSync(folder))) {
    return `${serverOf(env)}/${repository.replace(/\.git$/, "")}.git`;
  }
  return existsSync(folder) ? folder : repository;
}

/** Without a password, or an ending that makes no difference. */
function plain(url: string): string {
  return url.replace(/\/\/[^/]*@/, "//").replace(/(\/?\.git)?\/*$/, "");
}
