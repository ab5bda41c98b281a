import {
  CatalystError,
  invalidRunId,
  isRunId,
  type PlaybookState,
  type RunFolder,
  type RunHolder,
  type RunMessage,
  type RunStore,
  type RunWriter,
  runIdAt,
  type StoredRun,
  timeOfRunId,
} from "@catalyst/definition";
import { onDisk } from "./disk.js";
import { lastWritten, newestArchived, pruneHistory } from "./history.js";
import { Layout, type RunFiles, runIdsIn } from "./layout.js";
import { LockManager, type LockManagerOptions } from "./locks/lock-manager.js";
import { DEFAULT_TTL, holderOf, ProcessLock } from "./locks/process-lock.js";
import { runLocked, tryRunLock } from "./locks/run-lock.js";
import { Mailbox } from "./mailbox.js";
import { FileRunFolder, requireRun } from "./run-folder.js";
import { FileRunWriter } from "./run-writer.js";
import { peekState } from "./snapshot.js";
import { FileRun } from "./stored-run.js";

export interface FileRunStoreOptions extends LockManagerOptions {
  runsDir: string;
}

/** Keeps runs in a folder. A new run leaves nothing there until its first event is flushed. */
export class FileRunStore implements RunStore {
  readonly locks: LockManager;
  readonly runFolder: RunFolder;
  readonly #layout: Layout;
  readonly #ttl: number;

  constructor(options: FileRunStoreOptions) {
    this.locks = new LockManager(options);
    this.#layout = new Layout(options.runsDir);
    this.runFolder = new FileRunFolder(this.#layout, (runsDir) => new FileRunStore({ runsDir }));
    this.#ttl = options.lockTtl ?? DEFAULT_TTL;
  }

  async create(options: { runId?: string; startTime: number; sync?: boolean }): Promise<RunWriter> {
    const { runId: given } = options;
    if (given !== undefined && !isRunId(given)) throw new CatalystError(...invalidRunId(given));
    for (let time = options.startTime; ; time++) {
      const runId = given ?? runIdAt(time);
      const lock = tryRunLock(this.#layout, runId, this.#ttl);
      const unused = (): RunFiles | undefined => (this.runFolder.has(runId) ? undefined : this.#layout.active(runId));
      const writer = lock instanceof ProcessLock && this.#writer(lock, unused, options);
      if (writer) return writer;
      if (given === undefined) continue;
      const guidance = `Choose another id, or go on with that run: "catalyst resume ${given}".`;
      throw new CatalystError(`There is already a run "${given}".`, "RunIdTaken", guidance);
    }
  }

  async open(runId: string, options: { sync?: boolean } = {}): Promise<RunWriter> {
    if (!(await this.holder(runId))) this.#require(runId);
    const lock = tryRunLock(this.#layout, runId, this.#ttl);
    if (!(lock instanceof ProcessLock)) throw runLocked(runId, lock);
    return this.#writer(lock, () => this.#require(runId), options) as RunWriter;
  }

  async read(runId: string): Promise<StoredRun> {
    return new FileRun(runId, () => this.#require(runId));
  }

  async holder(runId: string): Promise<RunHolder | undefined> {
    if (!isRunId(runId)) return undefined;
    return onDisk(`read the lock of run ${runId}`, () => holderOf(this.#layout.runLock(runId), this.#ttl));
  }

  async list({ archived = 0 }: { archived?: number } = {}): Promise<{ runId: string; state?: PlaybookState }[]> {
    return onDisk(`list the runs in ${this.#layout.root}`, () => {
      const active = runIdsIn(this.#layout.root)
        .map((runId) => this.#layout.active(runId))
        .filter((files) => files.exists());
      const all = new Map([...newestArchived(this.#layout, archived), ...active].map((files) => [files.runId, files]));
      return Array.from(all, ([runId, files]) => {
        const state = peekState(files.snapshot);
        const time = Date.parse(state?.startTime ?? "") || (timeOfRunId(runId) ?? lastWritten(files));
        return { time, run: state ? { runId, state } : { runId } };
      })
        .sort((a, b) => b.time - a.time || (a.run.runId < b.run.runId ? 1 : -1))
        .map(({ run }) => run);
    });
  }

  async send(runId: string, message: RunMessage): ReturnType<RunStore["send"]> {
    if (!(await this.holder(runId))) this.#require(runId);
    return new Mailbox(this.#layout, runId).send(message);
  }

  async prune(days: number): Promise<number> {
    return pruneHistory(this.#layout, days, this.#ttl);
  }

  #require(runId: string): RunFiles {
    return requireRun(this.#layout, runId);
  }

  /** Gives the lock back unless a writer takes it over. */
  #writer(
    lock: ProcessLock,
    locate: () => RunFiles | undefined,
    options: { startTime?: number; sync?: boolean },
  ): RunWriter | undefined {
    let writer: RunWriter | undefined;
    try {
      const files = locate();
      writer = files && onDisk(`open ${files.journal}`, () => new FileRunWriter(this.#layout, files, lock, options));
      return writer;
    } finally {
      if (!writer) lock.release();
    }
  }
}
