import { existsSync, statSync } from "node:fs";
import { type JournalEvent, type PlaybookState, StateError, type StoredRun } from "@catalyst/definition";
import { readEvents } from "./journal/reader.js";
import { readSummary, type Summary } from "./journal/summary.js";
import type { RunFiles } from "./layout.js";
import { readSnapshot } from "./snapshot.js";

/** A run on disk. `locate` is asked each time, since a run moves when it is archived. */
export class FileRun implements StoredRun {
  readonly legacy?: PlaybookState;
  #last: RunFiles;

  /** `inTree` is where its logs are written, whichever copy is read. */
  constructor(
    readonly runId: string,
    private readonly locate: () => RunFiles,
    private readonly inTree: RunFiles,
  ) {
    const files = locate();
    this.#last = files;
    const snapshot = existsSync(files.journal) ? undefined : readSnapshot(files.snapshot);
    // Looked for again, in case it has only just been made or archived.
    if (snapshot?.derived && !existsSync(locate().journal)) {
      throw new StateError(
        `The journal of run ${runId}, ${files.journal}, is missing.`,
        "JournalMissing",
        `Restore that folder from git or a backup. To give the run up, delete ${files.snapshot}.`,
      );
    }
    if (snapshot && !snapshot.derived) this.legacy = snapshot.state;
  }

  events(): Iterable<JournalEvent> {
    return { [Symbol.iterator]: () => readEvents(this.locate()) };
  }

  /** `known` is one that has just been read. */
  summary(known?: Summary): ReturnType<Required<StoredRun>["summary"]> {
    const files = this.locate();
    const { data, covers } = known ?? readSummary(files) ?? {};
    return covers && { data, events: readEvents(files, covers) };
  }

  logFile(name: string): string {
    if (!this.#last.exists()) this.#last = this.locate();
    const { inTree } = this;
    const hasLog = (files: RunFiles): boolean => files.logFiles(name).some((file) => existsSync(file));
    if (this.#last.folder === inTree.folder) return inTree.log(name);
    // The history lies within the tree. The logs of a kept copy are used only where the tree has lost its own.
    const isArchived = this.#last.parent.startsWith(inTree.parent);
    return (isArchived || (hasLog(this.#last) && !hasLog(inTree)) ? this.#last : inTree).log(name);
  }

  revision(): string {
    const { journal } = this.locate();
    return `${statSync(journal, { throwIfNoEntry: false })?.size ?? 0}`;
  }
}
