import type { Host } from "./host.js";
import type { PlaybookState } from "./state.js";

/** One line of a journal. A store keeps it as it is; only the engine reads its fields. All of it is JSON data. */
export interface JournalEvent {
  type: string;
  /** Milliseconds since 1970. */
  at: number;
}

/** What another process leaves for the holder of a run, such as an answer. JSON data. */
export interface RunMessage {
  type: string;
}

export interface RunHolder {
  pid: number;
  host: string;
  /** ISO 8601. */
  since: string;
}

/** A run as anyone may read it. */
export interface StoredRun {
  readonly runId: string;
  /** Reads the journal from its start, a little at a time. Throws a `StateError` at damage that was once synced. */
  events(): Iterable<JournalEvent>;
  /** The state file of a run that has no journal yet, as the original Catalyst leaves it. */
  readonly legacy?: PlaybookState;
  /** The absolute path, without its ending, of the log files that go by `name`. Undefined if the store keeps none. */
  logFile(name: string): string | undefined;
  /** Text that is quick to get, and differs once the journal has grown. */
  revision?(): string;
  /** What `saveSummary` last kept, and the events since. Undefined unless the journal still begins as it did then. */
  summary?(): { data: unknown; events: Iterable<JournalEvent> } | undefined;
}

/** A run whose lock this process holds. Whatever cannot be written throws a `StateError`. */
export interface RunWriter extends StoredRun {
  /** May only buffer. */
  append(event: JournalEvent): void;
  /** Resolves once all events so far would survive this process being killed and, with `sync`, a power cut too. */
  flush(sync: boolean): Promise<void>;
  saveSnapshot(state: PlaybookState): Promise<void>;
  /** Keeps JSON data that stands for all events so far, so that a long run opens quickly. It may be lost. */
  saveSummary?(data: unknown): void;
  /** Gives each waiting message to `handle`, oldest first, and removes it once that has resolved. */
  receive(handle: (message: RunMessage) => Promise<void>): Promise<void>;
  /** A store that can tell when a message arrives, and loses no buffered event, has this. It is then never polled. */
  onMessage?(listener: () => void): void;
  /** Syncs, moves the run to the history and marks it as ended if `archive` is set, and gives up the lock even if those fail. */
  close(options?: { archive?: boolean }): Promise<void>;
}

export interface RunStore {
  /** Claims a new run, with an id made from `startTime` unless one is given. Throws `RunIdTaken` or `InvalidRunId`. */
  create(options: { runId?: string; startTime: number; sync?: boolean }): Promise<RunWriter>;
  /** Takes a run's lock. Throws `RunNotFound`, or `RunLocked` while a live process holds it. */
  open(runId: string, options?: { sync?: boolean }): Promise<RunWriter>;
  /** Reads a run, archived or not, without its lock and without changing anything. Throws `RunNotFound`. */
  read(runId: string): Promise<StoredRun>;
  /** The live process that holds a run. */
  holder(runId: string): Promise<RunHolder | undefined>;
  /** All unarchived runs and the newest `archived` others, newest first. `state` is absent if it cannot be read. */
  list(options?: { archived?: number }): Promise<{ runId: string; state?: PlaybookState }[]>;
  /** Leaves a message for the run's holder. The result says whether it is still there, and can take it back. */
  send(runId: string, message: RunMessage): Promise<{ pending(): Promise<boolean>; withdraw(): Promise<void> }>;
  readonly locks: ResourceLocks;
  /**
   * Removes the ended runs that were last written more than so many days ago, and counts them. With `failed`, so too
   * those that failed or were interrupted.
   */
  prune?(days: number, options?: { failed?: boolean }): Promise<number>;
  /** A store that keeps its runs as files has this. Without it, runs cannot be shared through git. */
  readonly runFolder?: RunFolder;
  /** Follows what `list` gives. A run also counts as changed when the process that held it has died. */
  watch?(options?: { archived?: number }): Promise<RunWatch<{ runId: string; state?: PlaybookState }>>;
  /** Another package's records of that name, which stay on this machine and out of git. */
  records?(name: string): Promise<Records>;
}

/** Tells which runs have changed. At first all of them have. */
export interface RunWatch<TRun> {
  /** What has changed since the last call, a few at a time. `more` says that others are waiting. */
  next(): Promise<{ changed: TRun[]; removed: string[]; more: boolean }>;
  close(): void;
}

/** Small JSON records that the processes of one project share. A key has the form of a run's id. */
export interface Records {
  /** Undefined if there is none, or if it is damaged. */
  get<T>(key: string): T | undefined;
  /** Whole or not at all. It survives a power cut, or with `sync: false` only a killed process. */
  put(key: string, value: unknown, options?: { sync?: boolean }): void;
  remove(key: string): void;
  /** Sorted. */
  keys(): string[];
  /** Removes those that were last written before that time, in milliseconds since 1970. */
  expire(before: number): Promise<void>;
  /** The file that holds a record. */
  pathOf(key: string): string;
  /** Takes a lock that lasts until it is released or this process dies. Undefined while another has it. */
  tryLock(key: string): { readonly held: boolean; release(): void } | undefined;
}

/** A folder of runs, for those who carry runs elsewhere or keep records beside them. Only the store knows its layout. */
export interface RunFolder {
  readonly path: string;
  /** The folders within that belong to one machine, and are never to be committed. */
  readonly uncommitted: readonly string[];
  /** A store of the same kind in another folder. */
  storeAt(path: string): RunStore & { readonly runFolder: RunFolder };
  /** A folder beside the runs for another package's records. It may not exist yet. */
  folderFor(name: string): string;
  /** A second folder for such records, which no git command or cleaning of the tree reaches. Undefined if there is none. */
  keptFolderFor?(name: string): string | undefined;
  has(runId: string): boolean;
  /** Text that only grows, so a copy that went further begins with the other's. Empty if there is no such run. */
  journalOf(runId: string): string;
  /** Copies a run from another such folder, over what is here. Logs stay on the machine that wrote them. */
  copyFrom(path: string, runId: string): void;
  remove(runId: string): void;
  /** Keeps a small file with a run, which goes wherever the run does. */
  attach(runId: string, name: string, text: string): void;
  attachment(runId: string, name: string): string | undefined;
}

/** Named locks that belong to a run, not to its process. */
export interface ResourceLocks {
  /**
   * Takes all of them or none. One that the run already holds is fine. Throws `ResourceLocked`, naming the holder.
   * `host` tells whether a step of a killed run lives on, which keeps that run's locks taken.
   */
  acquire(names: readonly string[], runId: string, host?: Pick<Host, "isRunning">): Promise<void>;
  /** Frees those of `names` that the run holds, or all of its locks. */
  release(runId: string, names?: readonly string[]): Promise<void>;
}
