import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  CatalystError,
  invalidRunId,
  isRunId,
  type RunFolder,
  type Runs,
  type SessionOptions,
} from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { Git } from "../git/git.js";
import type { WorkspaceOptions } from "../options.js";
import { Claim } from "./claim.js";
import { hasEnded, markOf, runFolderOf, setMark } from "./mark.js";
import { RUNS_BRANCH, RunsBranch } from "./runs-branch.js";
import { restoreFiles, saveFiles } from "./saved-files.js";
import { dropSharedSnapshots, fetchSnapshots, pushSnapshots } from "./shared-snapshots.js";

/** On the branch, ended runs are in a folder for each day within this one. */
const ENDED = "ended";
const DAY = 86_400_000;

export interface Hold extends Pick<SessionOptions, "onEvent"> {
  runId: string;
  /** The run is about to be started. */
  fresh?: boolean;
  takeOver?: boolean;
}

/** Claims a run, brings it here, does the work, and pushes the run back. */
export function whileClaimed<T>(options: WorkspaceOptions, runs: Runs, hold: Hold, work: () => Promise<T>): Promise<T> {
  const local = runFolderOf(options.store);
  if (!isRunId(hold.runId)) throw new CatalystError(...invalidRunId(hold.runId));
  return RunsBranch.use(new Git(options.host), async (branch) => {
    const claim = await Claim.for(options.host, hold.runId);
    return new SharedRun({ options, runs, hold, local, branch, claim }).during(work).finally(() => claim.end());
  });
}

interface Parts {
  options: WorkspaceOptions;
  runs: Runs;
  hold: Hold;
  local: RunFolder;
  branch: RunsBranch;
  claim: Claim;
}

/** One run that any clone can go on with, one at a time. */
class SharedRun {
  constructor(private readonly parts: Parts) {}

  async during<T>(work: () => Promise<T>): Promise<T> {
    const { hold, branch, claim } = this.parts;
    const { runId, fresh, takeOver } = hold;
    await branch.update(`Claim ${runId}`, (folder) => {
      if (fresh && this.#onBranch())
        throw new CatalystError(`There is already a run "${runId}".`, "RunIdTaken", "Choose another id.");
      claim.take(folder, takeOver);
    });
    let result: T;
    try {
      if (!fresh) await this.#bring();
      result = await work();
    } catch (error) {
      await branch.update(`Release ${runId}`, (folder) => claim.release(folder));
      throw error;
    }
    await this.#save();
    return result;
  }

  async #bring(): Promise<void> {
    const { options, runs, local, hold } = this.parts;
    const { runId, takeOver } = hold;
    const remote = this.#onBranch();
    const known = markOf(local, runId);
    if (!remote && known && !hasEnded((await runs.status(runId)).status)) {
      const folders = [local.path, local.keptFolderFor?.(".")].filter(Boolean).join(" and in ");
      const guidance = `Delete the files of that run in ${folders}.`;
      throw new CatalystError(`Run ${runId} is no longer on ${RUNS_BRANCH}: it ended elsewhere.`, "RunEnded", guidance);
    }
    if (!remote) return;
    const [ours, theirs] = [local.journalOf(runId), remote.journalOf(runId)];
    if (ours.length > theirs.length && ours.startsWith(theirs)) return;
    if (ours === theirs && hasEnded((await runs.status(runId)).status)) return;
    if (!theirs.startsWith(ours) && !takeOver) {
      throw new CatalystError(
        `Run ${runId} went on both here and in another clone.`,
        "RunDiverged",
        "Add --take-over to drop this clone's record of it.",
      );
    }
    const wanted = markOf(remote, runId)?.workspace;
    if (wanted?.withheld && ours !== theirs && !takeOver) {
      throw new CatalystError(
        `Run ${runId} has uncommitted files that stayed in the clone where it paused, since they may hold a secret.`,
        "RunFilesWithheld",
        "Go on with it there, or add --take-over to do without them. A playbook with secrets should commit before it waits.",
      );
    }
    if (wanted) await restoreFiles(options, runId, { wanted, known: known?.workspace, warn: this.#warn });
    if (markOf(remote, runId)?.snapshots) await fetchSnapshots(options.host, runId);
    local.copyFrom(remote.path, runId);
  }

  async #save(): Promise<void> {
    const { options, runs, local, branch, claim, hold } = this.parts;
    const { runId } = hold;
    const { status } = await runs.status(runId);
    const workspace = hasEnded(status) ? undefined : await saveFiles(options, runId);
    if (workspace?.withheld)
      this.#warn(`The uncommitted files of run ${runId} are not shared, since they may hold a secret.`);
    const snapshots = (await this.#pushSnapshots(workspace?.head)) || markOf(local, runId)?.snapshots;
    setMark(local, runId, { workspace, snapshots });
    let someHaveLeft = false;
    const day = (ago: number): string => new Date(Date.now() - ago * DAY).toISOString().slice(0, 10);
    const change = (folder: string): void => {
      claim.release(folder);
      this.#onBranch()?.remove(runId);
      const expired = endedDays(folder).filter((name) => name < day(options.keepDays));
      for (const name of expired) rmSync(join(folder, ENDED, name), { recursive: true });
      someHaveLeft = expired.length > 0;
      local.storeAt(hasEnded(status) ? join(folder, ENDED, day(0)) : folder).runFolder.copyFrom(local.path, runId);
    };
    await branch.update(`Save ${runId}, ${status}`, change, workspace?.snapshot);
    if (someHaveLeft) await this.#dropSnapshots();
  }

  /** Gives whether the run has any. A remote that refuses them must not keep the run from being saved. */
  async #pushSnapshots(head: string | undefined): Promise<boolean> {
    const { runId } = this.parts.hold;
    try {
      const pushed = await pushSnapshots(this.parts.options, runId, head);
      if (pushed?.withheld) this.#warn(`Some snapshots of run ${runId} are not shared, since they may hold a secret.`);
      return pushed !== undefined;
    } catch (error) {
      this.#warn(`The snapshots of run ${runId} could not be shared. ${messageOf(error)}`);
      return true;
    }
  }

  async #dropSnapshots(): Promise<void> {
    const { options, branch } = this.parts;
    await dropSharedSnapshots(options.host, async () => {
      await branch.refresh();
      return (runId) => Claim.isHeld(branch.folder, runId) || this.#onBranch(runId) !== undefined;
    }).catch((error: unknown) => this.#warn(`The snapshots of old runs are still on the remote. ${messageOf(error)}`));
  }

  /** The folder of the branch that has the run. */
  #onBranch(runId = this.parts.hold.runId): RunFolder | undefined {
    const { local, branch } = this.parts;
    return [branch.folder, ...endedDays(branch.folder).map((day) => join(branch.folder, ENDED, day))]
      .map((path) => local.storeAt(path).runFolder)
      .find((folder) => folder.has(runId));
  }

  readonly #warn = (message: string): void => {
    try {
      this.parts.hold.onEvent?.({ type: "warning", message });
    } catch {
      // What a listener throws must not keep the run from being saved.
    }
  };
}

function endedDays(folder: string): string[] {
  return existsSync(join(folder, ENDED)) ? readdirSync(join(folder, ENDED)) : [];
}
