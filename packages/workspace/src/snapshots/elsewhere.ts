import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Host } from "@catalyst/definition";
import { ignoreWorktrees } from "../git/ignore-worktrees.js";
import { projectKey } from "./refs.js";
import { Repository } from "./repository.js";

const homes = new WeakMap<Host, Repository>();

/** The repository that holds the project, if one does. */
export async function homeOf(host: Host): Promise<Repository | undefined> {
  const home = homes.get(host) ?? (await Repository.around(host, host.root));
  if (home) homes.set(host, home);
  return home;
}

/** Notes that the project has snapshots in a repository other than its own, so that pruning finds them. */
export async function noteIfElsewhere({ host, top, commonDir }: Repository): Promise<void> {
  const home = await homeOf(host);
  if (home?.commonDir === commonDir) return;
  const folder = notesFolder(host, home);
  const note = join(folder, createHash("sha256").update(top).digest("hex").slice(0, 16));
  if (existsSync(note) && readFileSync(note, "utf8") === top) return;
  if (!home) ignoreWorktrees(join(host.root, ".xe/worktrees"));
  mkdirSync(folder, { recursive: true });
  writeFileSync(note, top, { flush: true });
}

/** The project's own repository, and each other that it has had snapshots in and that is still there. */
export async function repositoriesOf(host: Host): Promise<Repository[]> {
  const home = await homeOf(host);
  const notes = [...new Set([notesFolder(host, home), notesFolder(host)])]
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  const tops = notes.map((note) => readFileSync(note, "utf8")).filter((top) => top && existsSync(join(top, ".git")));
  const others = await Promise.all(tops.map((top) => Repository.around(host, top)));
  return [home, ...others].filter((repository) => repository !== undefined);
}

function notesFolder(host: Host, home?: Repository): string {
  return home ? join(home.privateDir, "elsewhere", projectKey(home)) : join(host.root, ".xe/worktrees/.repositories");
}
