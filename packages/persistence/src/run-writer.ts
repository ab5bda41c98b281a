import { existsSync } from "node:fs";
import {
  type JournalEvent,
  type PlaybookState,
  type RunMessage,
  type RunWriter,
  StateError,
} from "@catalyst/definition";
import { replaceFile } from "./atomic-write.js";
import { onDisk } from "./disk.js";
import { archiveRun } from "./history.js";
import { readStartTime } from "./journal/reader.js";
import { JournalWriter } from "./journal/writer.js";
import type { Layout, RunFiles } from "./layout.js";
import type { ProcessLock } from "./locks/process-lock.js";
import { Mailbox } from "./mailbox.js";
import { snapshotText } from "./snapshot.js";
import { FileRun } from "./stored-run.js";

export class FileRunWriter implements RunWriter {
  readonly runId: string;
  readonly legacy?: PlaybookState;
  readonly #layout: Layout;
  readonly #lock: ProcessLock;
  readonly #run: FileRun;
  readonly #journal: JournalWriter;
  readonly #mailbox: Mailbox;
  #files: RunFiles;
  #closed = false;

  constructor(layout: Layout, files: RunFiles, lock: ProcessLock, options: { startTime?: number; sync?: boolean }) {
    this.runId = files.runId;
    this.#layout = layout;
    this.#files = files;
    this.#lock = lock;
    this.#run = new FileRun(files.runId, () => this.#files);
    this.legacy = this.#run.legacy;
    const began = existsSync(files.journal) ? readStartTime(files.journal) : Date.parse(this.legacy?.startTime ?? "");
    this.#journal = new JournalWriter(files, options.startTime ?? (began || Date.now()), options.sync ?? true);
    this.#mailbox = new Mailbox(layout, files.runId);
  }

  events(): Iterable<JournalEvent> {
    if (!this.#closed) this.#flush({ sync: false });
    return this.#run.events();
  }

  logFile(name: string): string {
    return this.#run.logFile(name);
  }

  append(event: JournalEvent): void {
    this.#journal.append(event);
  }

  async flush(sync: boolean): Promise<void> {
    const synced = sync && this.#journal.durable;
    if (this.#journal.hasWork(synced)) this.#flush({ sync: synced });
  }

  async saveSnapshot(state: PlaybookState): Promise<void> {
    // A snapshot never says more than its journal does.
    this.#flush({ sync: false });
    const { snapshot } = this.#files;
    // Locks and `resume --due` go by the snapshot of a run that has stopped. Any other can be made again from the journal.
    const sync = this.#journal.durable && state.status !== "running" && state.status !== "completed";
    onDisk(`write ${snapshot}`, () => replaceFile(snapshot, snapshotText(state, this.#journal.exists), { sync }));
  }

  receive(handle: (message: RunMessage) => Promise<void>): Promise<void> {
    return this.#mailbox.receive(handle);
  }

  async close({ archive = false }: { archive?: boolean } = {}): Promise<void> {
    if (this.#closed) return;
    try {
      // Even without syncing, this one sync lets a later reader tell damage from a torn tail.
      this.#flush({ sync: true });
      this.#journal.close();
      if (archive && this.#files.parent === this.#layout.root && this.#files.exists()) {
        this.#files = archiveRun(this.#layout, this.runId, this.#journal.startTime, { sync: this.#journal.durable });
      }
    } finally {
      this.#closed = true;
      this.#lock.release();
      this.#journal.close();
    }
  }

  #flush({ sync }: { sync: boolean }): void {
    if (!this.#lock.held) {
      throw new StateError(
        `This process no longer holds the lock of run ${this.runId}.`,
        "RunLockLost",
        `Another may have taken the run over. See "catalyst status ${this.runId}", and resume it if none has.`,
      );
    }
    this.#journal.flush(sync);
  }
}
