import { createHash, randomUUID } from "node:crypto";
import { copyFileSync, existsSync, linkSync, readdirSync, renameSync, rmSync, statSync, utimesSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import type { Git } from "../git/git.js";
import type { Repository } from "./repository.js";

const DRAFT = /^index-(\w+)-(\d+)-(\d+)-/;
const DAY = 86_400_000;
/** Each snapshot writes the index twice, and this way only the entries that have changed. */
const SPLIT = {
  GIT_CONFIG_COUNT: "2",
  GIT_CONFIG_KEY_0: "core.splitIndex",
  GIT_CONFIG_VALUE_0: "true",
  GIT_CONFIG_KEY_1: "splitIndex.sharedIndexExpire",
  GIT_CONFIG_VALUE_1: "1.hour.ago",
};

/**
 * Lends `work` an index that remembers which files were hashed already. Each caller gets a draft of its own and the last
 * to finish is kept, so there is no lock to wait for or to go stale. It is only a cache: if `work` fails with it, as
 * after a power cut or once its objects were collected, `work` runs again with an empty one.
 */
export async function withIndex<T>(repository: Repository, work: (git: Git) => Promise<T>): Promise<T> {
  const { exact, privateDir } = repository;
  const kept = join(privateDir, "index");
  removeAbandonedDrafts(privateDir);
  const attempt = async (fromKept: boolean): Promise<T> => {
    const draft = newDraft(privateDir);
    try {
      if (fromKept) linkOrCopy(kept, draft);
      const result = await work(exact.with({ GIT_INDEX_FILE: draft, ...SPLIT }));
      if (existsSync(draft)) renameSync(draft, kept);
      return result;
    } finally {
      rmSync(draft, { force: true });
    }
  };
  return attempt(existsSync(kept)).catch(() => attempt(false));
}

/** Lends `work` an index for building a tree that is not the working folder's. */
export async function withEmptyIndex<T>({ exact, privateDir }: Repository, work: (git: Git) => Promise<T>): Promise<T> {
  const draft = newDraft(privateDir);
  return work(exact.with({ GIT_INDEX_FILE: draft })).finally(() => rmSync(draft, { force: true }));
}

export function forgetIndex(privateDir: string): void {
  rmSync(join(privateDir, "index"), { force: true });
  if (!existsSync(privateDir)) return;
  for (const name of readdirSync(privateDir))
    if (name.startsWith("sharedindex.")) rmSync(join(privateDir, name), { force: true });
  removeAbandonedDrafts(privateDir);
}

function newDraft(privateDir: string): string {
  return join(privateDir, `index-${machine()}-${process.pid}-${Date.now()}-${randomUUID()}`);
}

/** Git never writes an index in place. It goes by the index's own time to tell which entries it can trust. */
function linkOrCopy(from: string, to: string): void {
  try {
    linkSync(from, to);
  } catch {
    const { atime, mtime } = statSync(from);
    copyFileSync(from, to);
    utimesSync(to, atime, mtime);
  }
}

function removeAbandonedDrafts(folder: string): void {
  for (const name of readdirSync(folder)) {
    const [, where, pid, time] = DRAFT.exec(name) ?? [];
    if (where && (Date.now() - Number(time) > DAY || (where === machine() && !isAlive(Number(pid)))))
      rmSync(join(folder, name), { force: true });
  }
}

function machine(): string {
  return createHash("sha256").update(hostname()).digest("hex").slice(0, 8);
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
