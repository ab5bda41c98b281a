import * as fs from "node:fs";
import { copyFile } from "node:fs/promises";
import { join, posix, relative, sep } from "node:path";
import { CatalystError, type Host } from "@catalyst/definition";
import { homeOf } from "./elsewhere.js";
import { isCatalystsOwn } from "./left-out.js";
import { list } from "./listing.js";
import { fileAt, foldersOf, isStorable, lookIn, type Name, namesIn } from "./names.js";
import { withIndex } from "./private-index.js";
import type { Repository } from "./repository.js";
import { scanInto } from "./scan.js";
import type { WorktreeSettings } from "./types.js";

const SHOWN_OUTPUT = 4000;

/** Applies the project's `worktrees` settings to a new worktree of `source`. They are not for another repository. */
export async function prepareWorktree(
  source: Repository,
  folder: string,
  { copy = [], setup }: WorktreeSettings = {},
  { host = source.host, skip }: { host?: Host; skip?: Set<Name> } = {},
): Promise<void> {
  if (copy.length === 0 && !setup) return;
  const home = await homeOf(source.host);
  if (home?.commonDir !== source.commonDir) return;
  const project = relative(home.top, fs.realpathSync(host.root)).replaceAll(sep, "/");
  if (copy.length > 0)
    for (const name of await matching(source, project, copy))
      if (!skip?.has(name)) await copyOver(source.top, folder, name);
  if (setup) await runSetup(host, setup, join(folder, project));
}

/** A run's worktree gets no .env file that git does not ignore, since sharing the run would push it. */
export async function prepareRunWorktree(host: Host, folder: string, settings: WorktreeSettings): Promise<void> {
  const source = await homeOf(host);
  if (source) await prepareWorktree(source, folder, settings, { skip: new Set((await list(source.git)).names) });
}

/** What the globs match among the files that a snapshot does not have. */
async function matching(source: Repository, project: string, globs: string[]): Promise<Name[]> {
  const base = project.replace(/[*?[\\]/g, "\\$&");
  const pathspecs = globs.flatMap((glob) => {
    const [magic, pattern] = glob.startsWith("!") ? ["glob,exclude", glob.slice(1)] : ["glob", glob];
    const path = posix.join(base, pattern).replace(/\/$/, "");
    return [`:(${magic})${path}`, `:(${magic})${path}/**`];
  });
  const notOurs = ["runs", "worktrees"].map((name) => `:(glob,exclude)**/.xe/${name}/**`);
  return withIndex(source, async (git) => {
    await scanInto(git, source);
    return namesIn(await git.bytes(["ls-files", "-z", "--others", "--", ...pathspecs, ...notOurs]));
  }).then((names) => names.filter((name) => !isCatalystsOwn(name)).map((name) => name.replace(/\/$/, "")));
}

/** It replaces nothing but a file, and writes through no link. */
async function copyOver(fromTop: string, toTop: string, name: Name): Promise<void> {
  const [from, to] = [fileAt(fromTop, name), fileAt(toTop, name)];
  const stats = fs.lstatSync(from, { throwIfNoEntry: false });
  if (stats?.isDirectory()) {
    for (const child of fs.readdirSync(from, "latin1")) await copyOver(fromTop, toTop, `${name}/${child}`);
    return;
  }
  const look = lookIn(toTop);
  if (!isStorable(stats) || look(name)?.isFile() === false) return;
  if (foldersOf(name).some((folder) => look(folder)?.isDirectory() === false)) return;
  fs.mkdirSync(fileAt(toTop, posix.dirname(name)), { recursive: true });
  fs.rmSync(to, { force: true });
  if (stats?.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(from, "buffer"), to);
  else await copyFile(from, to, fs.constants.COPYFILE_FICLONE);
}

async function runSetup(host: Host, command: string, cwd: string): Promise<void> {
  fs.mkdirSync(cwd, { recursive: true });
  const shell = host.findProgram("bash") ? "bash" : "sh";
  // The shell waits for a line, which is sent only once the process is written down.
  const script = `read -r _ || exit; exec </dev/null 2>&1\n${command}`;
  const env = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  const { exitCode, bytes } = await host.spawn(shell, ["-c", script], { cwd, env, stdin: "\n", bytes: true });
  if (exitCode === 0) return;
  const output = Buffer.concat([bytes?.stdout, bytes?.stderr].filter((part) => part !== undefined)).toString();
  throw new CatalystError(
    `The setup of a new worktree, "${command}", failed with exit code ${exitCode}.\n${output.slice(-SHOWN_OUTPUT)}`.trim(),
    "WorktreeSetupFailed",
    "Put right `worktrees.setup` in .xe/config.yaml. It needs any ignored file to be named in `worktrees.copy`.",
  );
}
