import { existsSync, readdirSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "@catalyst/definition/kit";
import type { Git } from "./git.js";

/**
 * Brings a worktree's submodules to their commits, at any depth. Each is copied from the checkout in `source` if that has
 * it, which needs no network and finds commits that are not pushed yet. One that cannot be had stays empty, and so
 * with `onlyFromSource` does one that is empty in the checkout.
 */
export async function fillSubmodules(
  git: Git,
  source: string,
  warn: (message: string) => void,
  { onlyFromSource = false } = {},
): Promise<void> {
  const pattern = String.raw`^submodule\..*\.path$`;
  const declared = await git.ask(["config", "--file=.gitmodules", "-z", "--get-regexp", pattern]);
  if (!declared) return;
  const present = await nestedIn(git);
  for (const [, key = "", path = ""] of declared.matchAll(/([^\0\n]*)\.path\n([^\0]*)\0/g)) {
    if (!present.includes(path) || (onlyFromSource && !isCheckout(join(source, path)))) continue;
    const submodule = git.within(path);
    const isNew = !existsSync(submodule.cwd) || readdirSync(submodule.cwd).length === 0;
    try {
      if (isNew && isCheckout(join(source, path))) await copyFrom(git, { key, path, source: join(source, path) });
      await git.runWithHooks(["submodule", "update", "--quiet", "--init", "--", `:(literal)${path}`]);
    } catch (error) {
      // Half made, it would look like a change, and the next commit would take it.
      if (isNew) await rm(submodule.cwd, { recursive: true, force: true }).then(() => mkdir(submodule.cwd));
      warn(`The worktree's submodule ${path} could not be filled. ${messageOf(error)}`);
    }
    if (!isCheckout(submodule.cwd)) continue;
    // This commit is kept elsewhere, so it does not count as work that removing the worktree would lose.
    if (isNew) await submodule.run(["update-ref", "refs/remotes/catalyst/start", "HEAD"]);
    await fillSubmodules(submodule, join(source, path), warn, { onlyFromSource });
  }
}

async function copyFrom(git: Git, { key, path, source }: Record<"key" | "path" | "source", string>): Promise<void> {
  await git.run(["submodule", "init", "--quiet", "--", `:(literal)${path}`]);
  // Git refuses a folder that a repository names as a submodule's address. This one is our own choice.
  const config = [`${key}.url=${source}`, "protocol.file.allow=always"];
  // If the checkout lacks the commit, the update that follows fetches it from the real address.
  await git.runWithHooks(["submodule", "update", "--quiet", "--", `:(literal)${path}`], config).catch(() => {});
  if (!isCheckout(join(git.cwd, path))) return;
  await git.within(path).run(["config", "--", "remote.origin.url", await git.run(["config", `${key}.url`])]);
}

/** The first repository within this one that has commits which are nowhere else. */
export async function nestedWithUnpushed(git: Git): Promise<string | undefined> {
  const untracked = (await git.output(["ls-files", "-z", "--others", "--exclude-standard"])).split("\0");
  const clones = untracked.filter((name) => name.endsWith("/")).map((name) => name.slice(0, -1));
  for (const path of [...(await nestedIn(git)), ...clones]) {
    const nested = git.within(path);
    if (!isCheckout(nested.cwd)) continue;
    if (
      await nested.run([
        "rev-list",
        "-1",
        "--ignore-missing",
        "HEAD",
        "--branches",
        "--glob=refs/stash*",
        "--not",
        "--remotes",
        "--",
      ])
    )
      return path;
    const inner = await nestedWithUnpushed(nested);
    if (inner) return `${path}/${inner}`;
  }
  return undefined;
}

/** The paths that the index has as repositories, whether or not .gitmodules names them. */
async function nestedIn(git: Git): Promise<string[]> {
  const entries = (await git.output(["ls-files", "--stage", "-z"])).split("\0");
  return entries.filter((entry) => entry.startsWith("160000 ")).map((entry) => entry.slice(entry.indexOf("\t") + 1));
}

function isCheckout(folder: string): boolean {
  return existsSync(join(folder, ".git"));
}
