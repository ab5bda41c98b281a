import { existsSync } from "node:fs";
import {
  DEFAULT_LIMITS,
  invalidRunId,
  isRunId,
  type Limits,
  type PlaybookState,
  StateError,
  timeOfRunId,
} from "@catalyst/definition";
import { replaceFile } from "./atomic-write.js";
import { onDisk } from "./disk.js";
import { archiveRun, pruneHistory } from "./history.js";
import { Layout, runIdsIn } from "./layout.js";
import { DEFAULT_TTL, ProcessLock } from "./locks/process-lock.js";
import { runLocked, tryRunLock } from "./locks/run-lock.js";
import { readSnapshot, snapshotText } from "./snapshot.js";

const WARNING_BYTES = 500 * 1024;

export interface StatePersistenceOptions {
  limits?: Partial<Pick<Limits, "snapshotBytes">>;
  /** Told of a state above 500 KB. `process.emitWarning` by default. */
  onWarning?(message: string): void;
}

/** Saves and loads the readable snapshots of runs, and keeps their history. Every failure is a `StateError`. */
export class StatePersistence {
  readonly #layout: Layout;
  readonly #options: StatePersistenceOptions;

  constructor(runsDir = ".xe/runs", options: StatePersistenceOptions = {}) {
    this.#layout = new Layout(runsDir);
    this.#options = options;
  }

  async save(state: PlaybookState): Promise<void> {
    if (!isRunId(state.runId)) throw new StateError(...invalidRunId(state.runId));
    const { snapshot, journal } = this.#layout.active(state.runId);
    const text = snapshotText(state, existsSync(journal));
    const bytes = Buffer.byteLength(text);
    const limit = this.#options.limits?.snapshotBytes ?? DEFAULT_LIMITS.snapshotBytes;
    const size = `The state of run ${state.runId} is ${bytes} bytes`;
    if (bytes > limit) {
      const guidance = "Keep large values in files, or raise limits.snapshotBytes.";
      throw new StateError(`${size}, above the limit of ${limit}.`, "StateTooLarge", guidance);
    }
    if (bytes > WARNING_BYTES) (this.#options.onWarning ?? process.emitWarning)(`${size}; the limit is ${limit}.`);
    onDisk(`write ${snapshot}`, () => replaceFile(snapshot, text, { sync: true }));
  }

  /** Finds an archived run too. */
  async load(runId: string): Promise<PlaybookState> {
    const files = onDisk(`look for run ${runId}`, () => this.#layout.find(runId));
    const state = files && readSnapshot(files.snapshot)?.state;
    if (state) return state;
    throw new StateError(
      `There is no saved state of run ${JSON.stringify(runId)} in ${this.#layout.root}.`,
      "StateNotFound",
      'Check the id against "catalyst runs".',
    );
  }

  /** Moves a run that no process holds to `history/YYYY/MM/DD/`, with its journal if it has one. */
  async archive(runId: string): Promise<void> {
    const { startTime } = await this.load(runId);
    const time = timeOfRunId(runId) ?? Date.parse(startTime);
    if (Number.isNaN(time)) {
      const guidance = 'Give it an id of the form YYYYMMDD-HHMMSS-nnn, or an ISO 8601 "startTime".';
      throw new StateError(`Run ${runId} has no date to be archived under.`, "StateInvalid", guidance);
    }
    const lock = tryRunLock(this.#layout, runId, DEFAULT_TTL);
    if (!(lock instanceof ProcessLock)) throw runLocked(runId, lock, StateError);
    try {
      archiveRun(this.#layout, runId, time, { sync: true });
    } finally {
      lock.release();
    }
  }

  /** The ids of the runs that are not archived, sorted. */
  async listActiveRuns(): Promise<string[]> {
    const { root } = this.#layout;
    return onDisk(`list the runs in ${root}`, () => runIdsIn(root).filter((id) => this.#layout.active(id).exists()));
  }

  /** Removes the completed and cancelled runs that were last written more than so many days ago, and counts them. */
  async pruneArchive(retentionDays: number): Promise<number> {
    return pruneHistory(this.#layout, retentionDays, DEFAULT_TTL);
  }
}
