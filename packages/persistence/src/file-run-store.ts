import {
  CatalystError,
  invalidRunId,
  isRunId,
  type PlaybookState,
  type Records,
  type RunFolder,
  type RunHolder,
  type RunMessage,
  type RunStore,
  type RunWatch,
  type RunWriter,
  runIdAt,
  type StoredRun,
  timeOfRunId,
} from "@catalyst/definition";
import { activeRuns, requireRun } from "./copies/find.js";
import { keepOtherRuns } from "./copies/mend.js";
import { onDisk, quietly } from "./disk.js";
import { lastWritten, newestArchived } from "./history.js";
import { Layout, type RunFiles } from "./layout.js";
import { dropClaims } from "./locks/claims.js";
import { LockManager, type LockManagerOptions } from "./locks/lock-manager.js";
import { DEFAULT_TTL } from "./locks/process-lock.js";
import { holderOfRun, runLocked, tryRunLock } from "./locks/run-lock.js";
import { TwinLock } from "./locks/twin-lock.js";
import { Mailbox } from "./mailbox.js";
import { pruneRuns } from "./prune.js";
import { FileRunFolder } from "./run-folder.js";
import { FileRunWriter } from "./run-writer.js";
import { peekState } from "./snapshot.js";
import { FileRun } from "./stored-run.js";

const MANY_RUNS = 100;

export interface FileRunStoreOptions extends LockManagerOptions {
  runsDir: string;
}

/**
 * Keeps runs in a folder and, within a repository, the unfinished ones in its git folder as well. A new run leaves
 * nothing there until its first event is flushed.
 */
export class FileRunStore implements RunStore {
  readonly locks: LockManager;
  readonly runFolder: RunFolder;
  readonly #layout: Layout;
  readonly #ttl: number;
  /** When the runs that came from elsewhere are next looked for. */
  #nextLook = 0;

  constructor(options: FileRunStoreOptions) {
    this.locks = new LockManager(options);
    this.#layout = new Layout(options.runsDir, options);
    this.runFolder = new FileRunFolder(this.#layout, (runsDir) => new FileRunStore({ runsDir, keepInGit: false }));
    this.#ttl = options.lockTtl ?? DEFAULT_TTL;
  }

  async create(options: { runId?: string; startTime: number; sync?: boolean }): Promise<RunWriter> {
    const { runId: given } = options;
    if (given !== undefined && !isRunId(given)) throw new CatalystError(...invalidRunId(given));
    for (let time = options.startTime; ; time++) {
      const runId = given ?? runIdAt(time);
      const lock = tryRunLock(this.#layout, runId, this.#ttl);
      const unused = (): RunFiles | undefined => (this.runFolder.has(runId) ? undefined : this.#layout.active(runId));
      const writer = lock instanceof TwinLock && this.#writer(lock, unused, options);
      if (writer) return this.#withoutLeftovers(writer);
      if (given === undefined) continue;
      const guidance = `Choose another id, or go on with that run: "catalyst resume ${given}".${this.#keptNote(given)}`;
      throw new CatalystError(`There is already a run "${given}".`, "RunIdTaken", guidance);
    }
  }

  async open(runId: string, options: { sync?: boolean } = {}): Promise<RunWriter> {
    if (!(await this.holder(runId))) this.#require(runId);
    const lock = tryRunLock(this.#layout, runId, this.#ttl);
    if (!(lock instanceof TwinLock)) throw runLocked(runId, lock);
    return this.#writer(lock, () => this.#require(runId), options) as RunWriter;
  }

  async read(runId: string): Promise<StoredRun> {
    return new FileRun(runId, () => this.#require(runId), this.#layout.active(runId));
  }

  async holder(runId: string): Promise<RunHolder | undefined> {
    return isRunId(runId) ? holderOfRun(this.#layout, runId, this.#ttl) : undefined;
  }

  async list({ archived = 0 }: { archived?: number } = {}): Promise<{ runId: string; state?: PlaybookState }[]> {
    return onDisk(`list the runs in ${this.#layout.root}`, () => {
      const all = new Map<string, RunFiles | undefined>([
        ...newestArchived(this.#layout, archived).map((files) => [files.runId, files] as const),
        ...activeRuns(this.#layout).map(({ runId, files }) => [runId, files] as const),
      ]);
      return Array.from(all, ([runId, files]) => {
        const state = files && peekState(files.snapshot);
        const time =
          Date.parse(state?.startTime ?? "") ||
          (timeOfRunId(runId) ?? lastWritten(files ?? this.#layout.active(runId)));
        return { time, run: state ? { runId, state } : { runId } };
      })
        .sort((a, b) => b.time - a.time || (a.run.runId < b.run.runId ? 1 : -1))
        .map(({ run }) => run);
    });
  }

  async send(runId: string, message: RunMessage): ReturnType<RunStore["send"]> {
    if (!(await this.holder(runId))) this.#require(runId);
    return new Mailbox(this.#layout, runId).send(message, this.#ttl);
  }

  async prune(days: number, { failed = false } = {}): Promise<number> {
    return pruneRuns(this.#layout, { days, failed, ttl: this.#ttl });
  }

  async watch({
    archived = 0,
  }: {
    archived?: number;
  } = {}): Promise<RunWatch<{ runId: string; state?: PlaybookState }>> {
    return new (await import("./watch.js")).FolderWatch(this.#layout, { archived, ttl: this.#ttl });
  }

  async records(name: string): Promise<Records> {
    return new (await import("./records.js")).FileRecords(this.#layout, name, this.#ttl);
  }

  #require(runId: string): RunFiles {
    return requireRun(this.#layout, runId);
  }

  /** An earlier run of the same id may have left claims and messages, which are not this one's. */
  async #withoutLeftovers(writer: RunWriter): Promise<RunWriter> {
    const { runId } = writer;
    try {
      new Mailbox(this.#layout, runId).clear();
      await dropClaims(this.#layout, this.#ttl, (claim) => claim.runId === runId && !claim.process);
    } catch {
      // A damaged table of locks is for a run that needs one to report.
    }
    return writer;
  }

  /** Whoever has deleted a run's folder is surprised to find its id taken. */
  #keptNote(runId: string): string {
    const isOnlyKept = this.#layout.kept?.active(runId).exists() && !this.#layout.active(runId).exists();
    return isOnlyKept ? ` It is unfinished, so it outlives its folder until "catalyst cancel ${runId}" ends it.` : "";
  }

  /** The look costs a moment for each run, which a server among thousands cannot pay at every start. */
  #keepOtherRuns(): void {
    if (Date.now() < this.#nextLook) return;
    const isHeld = (runId: string): boolean => holderOfRun(this.#layout, runId, this.#ttl) !== undefined;
    const count = quietly(() => keepOtherRuns(this.#layout, isHeld)) ?? 0;
    if (count > MANY_RUNS) this.#nextLook = Date.now() + count;
  }

  /** Gives the lock back unless a writer takes it over. */
  #writer(
    lock: TwinLock,
    locate: () => RunFiles | undefined,
    options: { startTime?: number; sync?: boolean },
  ): RunWriter | undefined {
    let writer: RunWriter | undefined;
    try {
      const files = locate();
      writer = files && onDisk(`open ${files.journal}`, () => new FileRunWriter(this.#layout, files, lock, options));
      if (writer) this.#keepOtherRuns();
      return writer;
    } finally {
      if (!writer) lock.release();
    }
  }
}
