import { existsSync, statSync } from "node:fs";
import { type JournalEvent, type PlaybookState, StateError, type StoredRun } from "@catalyst/definition";
import { readEvents } from "./journal/reader.js";
import type { RunFiles } from "./layout.js";
import { readSnapshot } from "./snapshot.js";

/** A run on disk. `locate` is asked each time, since a run moves when it is archived. */
export class FileRun implements StoredRun {
  readonly legacy?: PlaybookState;

  constructor(
    readonly runId: string,
    private readonly locate: () => RunFiles,
  ) {
    const files = locate();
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

  logFile(name: string): string {
    return this.locate().log(name);
  }

  revision(): string {
    const { journal } = this.locate();
    return `${statSync(journal, { throwIfNoEntry: false })?.size ?? 0}`;
  }
}
