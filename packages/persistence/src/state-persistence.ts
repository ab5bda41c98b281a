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
import { startTimeOf } from "./copies/end-marks.js";
import { activeRuns, findRun, requireRun } from "./copies/find.js";
import { mendRun } from "./copies/mend.js";
import { onDisk } from "./disk.js";
import { archiveRun } from "./history.js";
import { Layout } from "./layout.js";
import { DEFAULT_TTL } from "./locks/process-lock.js";
import { runLocked, tryRunLock } from "./locks/run-lock.js";
import { TwinLock } from "./locks/twin-lock.js";
import { pruneRuns } from "./prune.js";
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
    const inTree = this.#layout.active(state.runId);
    const kept = this.#layout.kept?.active(state.runId);
    const copies = kept?.exists() && this.#layout.writableKept() ? [kept, inTree] : [inTree];
    const text = snapshotText(
      state,
      copies.some(({ journal }) => existsSync(journal)),
    );
    const bytes = Buffer.byteLength(text);
    const limit = this.#options.limits?.snapshotBytes ?? DEFAULT_LIMITS.snapshotBytes;
    const size = `The state of run ${state.runId} is ${bytes} bytes`;
    if (bytes > limit) {
      const guidance = "Keep large values in files, or raise limits.snapshotBytes.";
      throw new StateError(`${size}, above the limit of ${limit}.`, "StateTooLarge", guidance);
    }
    if (bytes > WARNING_BYTES) (this.#options.onWarning ?? process.emitWarning)(`${size}; the limit is ${limit}.`);
    for (const { snapshot } of copies) onDisk(`write ${snapshot}`, () => replaceFile(snapshot, text, { sync: true }));
  }

  /** Finds an archived run too. */
  async load(runId: string): Promise<PlaybookState> {
    const files = findRun(this.#layout, runId);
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
    const { startTime, status } = await this.load(runId);
    const time = timeOfRunId(runId) ?? Date.parse(startTime);
    if (Number.isNaN(time)) {
      const guidance = 'Give it an id of the form YYYYMMDD-HHMMSS-nnn, or an ISO 8601 "startTime".';
      throw new StateError(`Run ${runId} has no date to be archived under.`, "StateInvalid", guidance);
    }
    const lock = tryRunLock(this.#layout, runId, DEFAULT_TTL);
    if (!(lock instanceof TwinLock)) throw runLocked(runId, lock, StateError);
    try {
      const [files] = onDisk(`open run ${runId}`, () => mendRun(this.#layout, requireRun(this.#layout, runId)));
      if (this.#layout.isArchived(files)) return;
      const ended = status === "completed" || status === "cancelled";
      archiveRun(this.#layout, runId, startTimeOf(files) ?? time, { sync: true, ended });
    } finally {
      lock.release();
    }
  }

  /** The ids of the runs that are not archived, sorted. */
  async listActiveRuns(): Promise<string[]> {
    const { root } = this.#layout;
    return onDisk(`list the runs in ${root}`, () => activeRuns(this.#layout).map(({ runId }) => runId));
  }

  /** Removes the completed and cancelled runs that were last written more than so many days ago, and counts them. */
  async pruneArchive(retentionDays: number): Promise<number> {
    return pruneRuns(this.#layout, { days: retentionDays, failed: false, ttl: DEFAULT_TTL });
  }
}
