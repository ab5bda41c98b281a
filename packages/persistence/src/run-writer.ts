import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import {
  type JournalEvent,
  type PlaybookState,
  type RunMessage,
  type RunWriter,
  StateError,
} from "@catalyst/definition";
import { replaceFile } from "./atomic-write.js";
import { link, linkJournal, linkLogs } from "./copies/copy.js";
import { archivedCopyOf, copyInTree, diverged } from "./copies/find.js";
import { mendRun } from "./copies/mend.js";
import { despiteCleaning, onDisk } from "./disk.js";
import { archiveRun } from "./history.js";
import { continues } from "./journal/compare.js";
import { readStartTime } from "./journal/reader.js";
import { readSummary, type Summary } from "./journal/summary.js";
import { type Copies, JournalWriter } from "./journal/writer.js";
import type { Layout, RunFiles } from "./layout.js";
import type { TwinLock } from "./locks/twin-lock.js";
import { Mailbox } from "./mailbox.js";
import { snapshotText } from "./snapshot.js";
import { FileRun } from "./stored-run.js";

export class FileRunWriter implements RunWriter {
  readonly runId: string;
  readonly legacy?: PlaybookState;
  readonly #layout: Layout;
  readonly #lock: TwinLock;
  readonly #run: FileRun;
  readonly #journal: JournalWriter;
  readonly #mailbox: Mailbox;
  /** The name of the logs of each step that is in flight, by its path. */
  readonly #openLogs = new Map<string, string>();
  /** Those of the steps that have ended since the last write. */
  readonly #endedLogs: string[] = [];
  #copies: Copies;
  /** The sync that has been asked for and not yet made. All who ask meanwhile share it. */
  #nextSync: Promise<void> | undefined;
  /** The summary as it was at the start, until that is asked for. */
  #summary: Summary | undefined;
  #closed = false;

  /** `furthest` is the copy to go on from. For a new run, it does not exist. */
  constructor(layout: Layout, furthest: RunFiles, lock: TwinLock, options: { startTime?: number; sync?: boolean }) {
    this.runId = furthest.runId;
    this.#layout = layout;
    this.#lock = lock;
    // This refuses a run that cannot be read, before any of it is copied.
    this.legacy = new FileRun(this.runId, () => furthest, furthest).legacy;
    const began = existsSync(furthest.journal)
      ? readStartTime(furthest.journal)
      : Date.parse(this.legacy?.startTime ?? "");
    this.#copies = mendRun(layout, furthest);
    this.#run = new FileRun(this.runId, () => this.#copies[0], this.#readable);
    this.#summary = readSummary(this.#copies[0]);
    const startTime = options.startTime ?? (began || Date.now());
    this.#journal = new JournalWriter(this.#copies, startTime, options.sync ?? true, this.#summary?.covers);
    this.#mailbox = new Mailbox(layout, this.runId);
  }

  events(): Iterable<JournalEvent> {
    if (!this.#closed) this.#flush({ sync: false });
    return this.#run.events();
  }

  summary(): ReturnType<FileRun["summary"]> {
    if (!this.#closed) this.#flush({ sync: false });
    const known = this.#summary;
    this.#summary = undefined;
    return this.#run.summary(known);
  }

  saveSummary(data: unknown): void {
    this.#flush({ sync: false });
    this.#summary = undefined;
    onDisk(`write the summary of run ${this.runId}`, () => this.#journal.summarize(data));
  }

  logFile(name: string): string {
    return this.#readable.log(name);
  }

  append(event: JournalEvent): void {
    this.#journal.append(event);
    if (event.type !== "start" && event.type !== "result") return;
    const { path = "", log } = event as { path?: string; log?: string };
    if (event.type === "start" && log !== undefined) this.#openLogs.set(path, log);
    if (event.type !== "result") return;
    const ended = this.#openLogs.get(path);
    if (ended !== undefined) this.#endedLogs.push(ended);
    this.#openLogs.delete(path);
  }

  async flush(sync: boolean): Promise<void> {
    const synced = sync && this.#journal.durable;
    if (!this.#journal.hasWork(synced)) return;
    if (!synced || this.#closed) return this.#flush({ sync: synced });
    // Steps that run side by side get a turn of the event loop to join in. A lone one waits only for pending promises.
    const later = this.#openLogs.size > 1 ? setImmediate : process.nextTick;
    this.#nextSync ??= new Promise<void>((resolve) => later(resolve)).then(() => {
      this.#nextSync = undefined;
      if (this.#journal.hasWork(true)) this.#flush({ sync: true });
    });
    return this.#nextSync;
  }

  async saveSnapshot(state: PlaybookState): Promise<void> {
    const hasStopped = state.status !== "running";
    // A snapshot never says more than its journal does.
    this.#flush({ sync: false, everywhere: hasStopped });
    const text = snapshotText(state, this.#journal.exists);
    // Locks and `resume --due` go by the snapshot of a run that has stopped. Any other can be made again from the journal.
    const isReliedOn = hasStopped && state.status !== "completed";
    const write = ({ snapshot }: RunFiles, options: { sync: boolean }): void =>
      onDisk(`write ${snapshot}`, () => despiteCleaning(() => replaceFile(snapshot, text, options)));
    const [first, inTree] = this.#copies;
    if (inTree && (hasStopped || this.#journal.isUntouched({ everywhere: true }))) {
      write(inTree, { sync: false });
      if (!isReliedOn && link(inTree.snapshot, first.snapshot)) return;
    }
    write(first, { sync: isReliedOn && this.#journal.durable });
  }

  receive(handle: (message: RunMessage) => Promise<void>): Promise<void> {
    // It is asked several times a second, which suits the logs of a long step too.
    this.#keepLogs([...this.#openLogs.values()]);
    return this.#mailbox.receive(handle);
  }

  async close({ archive = false }: { archive?: boolean } = {}): Promise<void> {
    if (this.#closed) return;
    try {
      // A step may have made a repository around the project.
      const lacksCopy =
        this.#layout.writablePlaces().length > this.#copies.length && !this.#layout.isArchived(this.#readable);
      if (lacksCopy) this.#journal.flush(false, () => this.#mend());
      // Even without syncing, this one sync lets a later reader tell damage from a torn tail.
      this.#flush({ sync: true, everywhere: true });
      this.#journal.close();
      const [first, inTree] = this.#copies;
      if (archive && !this.#layout.isArchived(first) && first.exists()) {
        const { startTime, durable } = this.#journal;
        this.#copies = [archiveRun(this.#layout, this.runId, startTime, { sync: durable, ended: true })];
      } else if (inTree) {
        this.#keepLogs([...this.#openLogs.values()]);
        linkJournal(inTree, first);
      }
    } finally {
      this.#closed = true;
      this.#lock.release();
      this.#journal.close();
    }
  }

  /** The copy that people look at. */
  get #readable(): RunFiles {
    return this.#copies.at(-1) as RunFiles;
  }

  #keepLogs(names: string[]): void {
    const [kept, inTree] = this.#copies;
    // Most steps print nothing, and one look tells that of a whole run.
    if (names.length === 0 || !inTree || !existsSync(inTree.logs)) return;
    const files = names.flatMap((name) => inTree.logFiles(name).map((file) => basename(file)));
    linkLogs(inTree, kept, files);
  }

  /**
   * The tree is mended only when there is something new for it, so that a step which stashes the run's files can take
   * them out of the stash again.
   */
  #flush({ sync, everywhere = false }: { sync: boolean; everywhere?: boolean }): void {
    this.#keepLogs(this.#endedLogs.splice(0));
    const where = { everywhere: everywhere || this.#journal.hasEvents };
    this.#journal.flush(sync, () => {
      if (!this.#lock.isHeld(where) || !this.#journal.isUntouched(where)) despiteCleaning(() => this.#mend());
    });
  }

  /** Takes back the lock, and puts back the files, that something has cleaned away or made older. */
  #mend(): void {
    const [layout, { runId }] = [this.#layout, this];
    // Where the whole project was moved or deleted, there is nothing to mend.
    const projectIsThere = this.#copies[0].exists() || existsSync(dirname(dirname(layout.root)));
    if (this.#closed || !projectIsThere || this.#lock.takeMissing()) {
      throw new StateError(
        `This process no longer holds the lock of run ${runId}.`,
        "RunLockLost",
        `Another may have taken the run over. See "catalyst status ${runId}", and resume it if none has.`,
      );
    }
    const ours = this.#journal.soundCopy();
    const others = [layout.kept?.active(runId), copyInTree(layout, runId), archivedCopyOf(layout, ours)];
    for (const other of this.#journal.exists ? others : []) {
      const isAnother = other && other.journal !== ours.journal && existsSync(other.journal);
      if (isAnother && !continues(ours.journal, other.journal)) throw diverged(ours, other);
    }
    this.#copies = mendRun(layout, ours);
    this.#journal.attach(this.#copies);
  }
}
