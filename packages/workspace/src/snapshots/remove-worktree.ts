import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { rm } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { CatalystError } from "@catalyst/definition";
import { stopRecorded } from "./recorded-processes.js";
import { nearest, type Repository } from "./repository.js";

/** A worktree's folder with no link in it, as git writes it down. It need not exist. */
export function realFolder(folder: string): string {
  const existing = nearest(dirname(resolve(folder)), fs.existsSync) ?? folder;
  return join(fs.realpathSync(existing), relative(existing, folder));
}

/** Where the programs that make this worktree are written down. */
export function processesFile(repository: Repository, folder: string): string {
  return `${scratchOf(repository, folder)}.processes`;
}

/**
 * `git worktree remove` refuses one that is half made or half removed, so this removes the two folders itself. Each is
 * first moved aside: a git command in what remained of a worktree would act on the checkout around it.
 */
export async function removeWorktree(repository: Repository, folder: string): Promise<void> {
  const records = recordsOf(repository, folder);
  const isOurs = records.length > 0 || `${dirname(folder)}${sep}`.includes(`${sep}.xe${sep}worktrees${sep}`);
  const isEmpty = !fs.existsSync(folder) || fs.readdirSync(folder).length === 0;
  if (`${repository.top}${sep}`.startsWith(`${folder}${sep}`) || !(isOurs || isEmpty))
    throw new CatalystError(`${folder} is not a worktree that can be removed.`, "NotAWorktree", "Nothing was removed.");
  await stopRecorded(processesFile(repository, folder), repository.host);
  await discard(folder, join(dirname(folder), `.${basename(scratchOf(repository, folder))}.removed`));
  const trash = `${scratchOf(repository, folder)}.removed`;
  await removeAll(trash);
  for (const record of recordsOf(repository, folder)) await discard(record, trash);
}

function scratchOf({ commonDir }: Repository, folder: string): string {
  return join(commonDir, "catalyst-snapshots", createHash("sha256").update(folder).digest("hex").slice(0, 16));
}

/** Git's records of this worktree and of any within it, with one that git had only begun when it was killed. */
function recordsOf({ commonDir }: Repository, folder: string): string[] {
  const all = join(commonDir, "worktrees");
  return (fs.existsSync(all) ? fs.readdirSync(all) : [])
    .map((name) => join(all, name))
    .filter((record) => {
      const target = readIfThere(join(record, "gitdir")).trim();
      return target ? resolve(record, target).startsWith(`${folder}${sep}`) : basename(record) === basename(folder);
    });
}

function readIfThere(file: string): string {
  try {
    return fs.readFileSync(file, "utf8");
  } catch (error) {
    if (/^(ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? "")) return "";
    throw error;
  }
}

async function discard(folder: string, trash: string): Promise<void> {
  await removeAll(trash);
  if (!fs.existsSync(folder)) return;
  fs.mkdirSync(dirname(trash), { recursive: true });
  fs.renameSync(folder, trash);
  await removeAll(trash);
}

async function removeAll(folder: string): Promise<void> {
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 5 });
  await remove().catch(() => {
    // Some tools, such as Go's, leave folders that may not be written.
    allowWriting(Buffer.from(folder));
    return remove();
  });
}

function allowWriting(folder: Buffer): void {
  if (!fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
  fs.chmodSync(folder, 0o700);
  for (const name of fs.readdirSync(folder, "buffer")) allowWriting(Buffer.concat([folder, Buffer.from(sep), name]));
}
