import {
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  unlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import type { RunHolder } from "@catalyst/definition";
import { temporaryName } from "../atomic-write.js";
import { ifPresent, namesIn, quietly, unless } from "../disk.js";
import { within } from "../paths.js";
import { uniqueName } from "../unique.js";
import { isAlive, type Owner, thisProcess } from "./owner.js";

export const DEFAULT_TTL = 60_000;

/**
 * A lock is a folder that holds one file, whose name no other holder ever has. It is taken by renaming a full folder
 * into place, which fails unless the place is empty. A dead holder is removed by its file's name, so a slow rival can
 * never remove the live holder that came next.
 */
export class ProcessLock {
  readonly #file: string;
  readonly #heartbeat: NodeJS.Timeout;

  private constructor(
    readonly path: string,
    name: string,
    ttl: number,
  ) {
    this.#file = within(path, name);
    this.#heartbeat = setInterval(() => quietly(() => utimesSync(this.#file, new Date(), new Date())), ttl / 4).unref();
  }

  /** The lock, or the live process that has it. */
  static take(path: string, ttl: number): ProcessLock | RunHolder {
    const [staged, name] = [temporaryName(path), `${uniqueName()}.json`];
    mkdirSync(staged);
    try {
      writeFileSync(within(staged, name), JSON.stringify(thisProcess()));
      for (;;) {
        const claims = claimsOn(path, ttl);
        const live = claims.find(({ holder }) => holder)?.holder;
        if (live) return live;
        for (const { file } of claims) unless(["ENOENT", "EISDIR"], () => unlinkSync(file));
        if (moveInto(staged, path)) return new ProcessLock(path, name, ttl);
      }
    } finally {
      if (existsSync(staged)) quietly(() => rmSync(staged, { recursive: true, force: true }));
    }
  }

  get held(): boolean {
    return existsSync(this.#file);
  }

  release(): void {
    clearInterval(this.#heartbeat);
    quietly(() => unlinkSync(this.#file));
    quietly(() => rmdirSync(this.path));
  }
}

export function holderOf(path: string, ttl: number): RunHolder | undefined {
  return claimsOn(path, ttl).find(({ holder }) => holder)?.holder;
}

function moveInto(staged: string, path: string): boolean {
  // Windows renames onto no folder, even an empty one, and says so with EPERM.
  if (process.platform === "win32") quietly(() => rmdirSync(path));
  const taken = ["ENOTEMPTY", "EEXIST", ...(process.platform === "win32" ? ["EPERM"] : [])];
  return unless(taken, () => renameSync(staged, path) ?? true) ?? false;
}

/** Each file of the lock, with its holder if that is alive. */
function claimsOn(path: string, ttl: number): { file: string; holder?: RunHolder }[] {
  const stats = unless(["ENOTDIR"], () => statSync(path, { throwIfNoEntry: false }));
  if (!stats) return [];
  if (stats.isFile()) {
    // The original Catalyst's lock is a plain file, of which only the age is known.
    const holder = { pid: 0, host: "an unknown host", since: stats.mtime.toISOString() };
    return [{ file: path, holder: Date.now() - stats.mtimeMs < ttl ? holder : undefined }];
  }
  return namesIn(path).map((name) => {
    const file = within(path, name);
    return { file, holder: ifPresent(() => liveOwnerIn(file, ttl)) };
  });
}

function liveOwnerIn(file: string, ttl: number): RunHolder | undefined {
  const text = readFileSync(file, "utf8");
  // The file was whole before it became the lock, so only a power cut leaves it unreadable.
  const owner = quietly(() => JSON.parse(text) as Owner | null);
  if (!owner || !isAlive(owner, Date.now() - statSync(file).mtimeMs < ttl)) return undefined;
  return { pid: owner.pid, host: owner.host, since: owner.since };
}
