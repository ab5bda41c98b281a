import { existsSync, type FSWatcher, statSync, watch } from "node:fs";
import { isCatalystError, type PlaybookState, type RunWatch } from "@catalyst/definition";
import { findRun } from "./copies/find.js";
import { namesIn, quietly } from "./disk.js";
import { newestArchived } from "./history.js";
import { type Layout, type RunFiles, runIdsIn, runIdsOf } from "./layout.js";
import { holderOfRun, runLockName } from "./locks/run-lock.js";
import { within } from "./paths.js";
import { peekState } from "./snapshot.js";

type Found = { runId: string; state?: PlaybookState };

const RUNS_AT_A_TIME = 200;
/** How often every snapshot's time is looked at, in case the system has dropped an event or gives none. */
const SWEEP_EVERY = 60_000;
const SWEEP_UNWATCHED_EVERY = 2000;
/** On some file systems, two changes this close together leave the same time. */
const COARSEST_TIME = 2000;

/** Follows the runs of a folder. Each change of a run's state renames its snapshot there, which the system reports. */
export class FolderWatch implements RunWatch<Found> {
  /** By folder. `inode` tells when a folder has been cleaned away and made again. */
  readonly #watchers = new Map<string, { inode: number; watcher?: FSWatcher }>();
  readonly #changed = new Set<string>();
  /** The unarchived runs, with the version of the snapshot that was last read. */
  readonly #active = new Map<string, string>();
  /** A process that dies changes no file, so the holders of these are looked at each time. */
  readonly #running = new Set<string>();
  readonly #archived: RunFiles[];
  readonly #ttl: number;
  #lastSweep = Number.NEGATIVE_INFINITY;
  /** The folders' times at the last sweep. */
  #sweptAt: string | undefined;

  constructor(
    private readonly layout: Layout,
    { archived, ttl }: { archived: number; ttl: number },
  ) {
    this.#ttl = ttl;
    this.#keepWatching();
    this.#archived = newestArchived(layout, archived);
  }

  async next(): Promise<{ changed: Found[]; removed: string[]; more: boolean }> {
    this.#keepWatching();
    const isWatched = [...this.#watchers.values()].every(({ watcher }) => watcher);
    if (performance.now() - this.#lastSweep > (isWatched ? SWEEP_EVERY : SWEEP_UNWATCHED_EVERY)) this.#sweep();
    for (const runId of this.#running) if (!this.#isHeld(runId)) this.#changed.add(runId);

    // The history comes first, so that a run which has left it since is told of as it is now.
    const changed: Found[] = this.#archived
      .splice(0, RUNS_AT_A_TIME)
      .flatMap(({ runId, snapshot }) => (this.#changed.has(runId) ? [] : { runId, state: peekState(snapshot) }));
    const removed: string[] = [];
    for (const runId of this.#changed) {
      if (changed.length + removed.length >= RUNS_AT_A_TIME) break;
      this.#changed.delete(runId);
      const found = this.#read(runId);
      if (found) changed.push(found);
      else removed.push(runId);
    }
    return { changed, removed, more: this.#changed.size + this.#archived.length > 0 };
  }

  close(): void {
    for (const { watcher } of this.#watchers.values()) watcher?.close();
  }

  #read(runId: string): Found | undefined {
    this.#active.delete(runId);
    this.#running.delete(runId);
    // Asked first, so that a holder which dies during the read is missed by no later look.
    const isHeld = this.#isHeld(runId);
    const version = this.#versionOf(runId);
    let files: RunFiles | undefined;
    try {
      files = findRun(this.layout, runId);
      if (!files) return undefined;
    } catch (error) {
      if (isCatalystError(error) && error.code === "RunEnded") return undefined;
    }
    if (!files || !this.layout.isArchived(files)) this.#active.set(runId, version);
    const state = files && peekState(files.snapshot);
    if (isHeld || this.#isHeld(runId)) this.#running.add(runId);
    // A holder that was killed has left its lock, and perhaps a snapshot that is behind the journal.
    else if (this.layout.places().some(({ locks }) => existsSync(within(locks, runLockName(runId))))) return { runId };
    return { runId, state };
  }

  #isHeld(runId: string): boolean {
    return quietly(() => holderOfRun(this.layout, runId, this.#ttl)) !== undefined;
  }

  #versionOf(runId: string): string {
    const stats = quietly(() => statSync(this.layout.active(runId).snapshot, { throwIfNoEntry: false }));
    return stats ? `${stats.ino} ${stats.mtimeMs}` : "";
  }

  #sweep(): void {
    this.#lastSweep = performance.now();
    // Whatever a sweep could find has changed the time of one of these folders.
    const folders = this.layout.places().flatMap(({ root, locks }) => [root, locks]);
    const times = folders.map((folder) => statSync(folder, { throwIfNoEntry: false })?.ctimeMs ?? 0);
    if (times.join() === this.#sweptAt) return;
    this.#sweptAt = times.every((time) => time < Date.now() - COARSEST_TIME) ? times.join() : undefined;
    const present = new Set(this.layout.places().flatMap(({ root }) => runIdsIn(root)));
    for (const runId of present) if (this.#active.get(runId) !== this.#versionOf(runId)) this.#changed.add(runId);
    const locks = this.layout.places().flatMap((place) => namesIn(place.locks));
    for (const runId of runIdsOf(locks.map((name) => name.replace(/\.lock$/, ""))))
      if (present.has(runId)) this.#changed.add(runId);
    for (const runId of this.#active.keys()) if (!present.has(runId)) this.#changed.add(runId);
  }

  #keepWatching(): void {
    for (const { root } of this.layout.places()) {
      const known = this.#watchers.get(root);
      const inode = statSync(root, { throwIfNoEntry: false })?.ino;
      if (inode === known?.inode) continue;
      known?.watcher?.close();
      this.#watchers.delete(root);
      if (inode !== undefined) this.#watchers.set(root, { inode, watcher: quietly(() => this.#watch(root)) });
      this.#lastSweep = Number.NEGATIVE_INFINITY;
    }
  }

  #watch(root: string): FSWatcher {
    const watchAgain = (): void => void Object.assign(this.#watchers.get(root) ?? {}, { inode: -1 });
    return watch(root, { persistent: false }, (_, name) => {
      // The folder's own name says that it is gone. Its successor may well get the same inode.
      if (name === null || root.endsWith(name)) watchAgain();
      for (const runId of runIdsOf([name ?? ""])) this.#changed.add(runId);
    }).on("error", watchAgain);
  }
}
