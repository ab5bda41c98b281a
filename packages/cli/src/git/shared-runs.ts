import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CatalystError } from "@catalyst/definition";
import type { Catalyst } from "../catalyst.js";
import { DEFAULT_PRUNE_DAYS } from "../project/config-schema.js";
import { runsFolder } from "../project/root.js";
import { gitOf, hasOrigin } from "./checkout.js";
import { Claim } from "./claim.js";
import { RUNS_BRANCH, RunsBranch } from "./runs-branch.js";
import { SHARED_FILE } from "./with-run.js";
import { restoreWorkspace, saveWorkspace, type Workspace } from "./worktrees.js";

export interface HoldOptions {
  /** The run is about to be started. */
  fresh?: boolean;
  takeOver?: boolean;
  /** Changes the branch in the same push as the claim. It may throw to refuse. */
  onClaim?(folder: string): void;
  /** Undoes that, when the work was refused. */
  onRefusal?(folder: string): void;
}

/** Runs that any clone can go on with, one at a time. */
export class SharedRuns {
  readonly branch: RunsBranch;
  readonly #local: string;

  private constructor(private readonly catalyst: Catalyst) {
    this.branch = new RunsBranch(gitOf(catalyst));
    this.#local = runsFolder(catalyst.root);
  }

  static async open(catalyst: Catalyst): Promise<SharedRuns> {
    if (await hasOrigin(catalyst)) return new SharedRuns(catalyst);
    throw new CatalystError(
      "Runs are shared through the remote named origin, and this project has none.",
      "GitUnknownRemote",
      'Commit, and add one with "git remote add origin URL".',
    );
  }

  /** Claims a run, brings it here, does the work, and pushes the run back. */
  async hold<T>(runId: string, options: HoldOptions, work: () => Promise<T>): Promise<T> {
    if (/[\\/]|^\./.test(runId))
      throw new CatalystError(
        `"${runId}" cannot be a run's id.`,
        "InvalidRunId",
        "Leave out slashes, and a dot at its start.",
      );
    const claim = await Claim.for(this.catalyst, runId);
    await this.branch.update(`Claim ${runId}`, (folder) => {
      options.onClaim?.(folder);
      if (options.fresh && placeOf(folder, runId))
        throw new CatalystError(`There is already a run "${runId}".`, "RunIdTaken", "Choose another id.");
      claim.take(folder, options.takeOver);
    });
    let result: T;
    try {
      if (!options.fresh) await this.#bring(runId, options.takeOver);
      result = await work();
    } catch (error) {
      await this.branch.update(`Release ${runId}`, (folder) => {
        claim.release(folder);
        options.onRefusal?.(folder);
      });
      throw error;
    }
    await this.#save(runId, claim);
    return result;
  }

  async #bring(runId: string, takeOver = false): Promise<void> {
    const place = placeOf(this.branch.folder, runId);
    const known = workspaceIn(this.#local, runId);
    if (!place && known)
      throw new CatalystError(
        `Run ${runId} is no longer on ${RUNS_BRANCH}: it ended elsewhere.`,
        "RunEnded",
        `Delete .xe/runs/run-${runId} and its .json file.`,
      );
    if (!place) return;
    const [ours, theirs] = [journalIn(this.#local, runId), journalIn(place, runId)];
    if (ours.length > theirs.length && ours.startsWith(theirs)) return;
    if (!theirs.startsWith(ours) && !takeOver) {
      throw new CatalystError(
        `Run ${runId} went on both here and in another clone.`,
        "RunDiverged",
        "Add --take-over to drop this clone's record of it.",
      );
    }
    const wanted = workspaceIn(place, runId)?.workspace;
    if (wanted?.withheld && ours !== theirs && !takeOver) {
      throw new CatalystError(
        `Run ${runId} has uncommitted files that stayed in the clone where it paused, since they may hold a secret.`,
        "RunFilesWithheld",
        "Go on with it there, or add --take-over to do without them. A playbook with secrets should commit before it waits.",
      );
    }
    if (wanted) await restoreWorkspace(this.catalyst, runId, wanted, known?.workspace);
    copyRun(place, this.#local, runId);
  }

  async #save(runId: string, claim: Claim): Promise<void> {
    const { status } = await this.catalyst.status(runId);
    const ended = status === "completed" || status === "cancelled";
    const workspace = ended ? undefined : await saveWorkspace(this.catalyst, runId);
    // An ended run has moved to the history, and only its log files say where.
    const from = ended
      ? join((await this.catalyst.store.read(runId)).logFile("any") as string, "../../..")
      : this.#local;
    writeFileSync(join(from, `run-${runId}`, SHARED_FILE), JSON.stringify({ workspace }));
    const day = (ago: number): string => new Date(Date.now() - ago * 86_400_000).toISOString().slice(0, 10);
    const oldest = day(this.catalyst.config.prune?.days ?? DEFAULT_PRUNE_DAYS);
    const change = (folder: string): void => {
      claim.release(folder);
      for (const name of [`run-${runId}`, `run-${runId}.json`])
        rmSync(join(folder, name), { recursive: true, force: true });
      for (const name of endedDays(folder)) if (name < oldest) rmSync(join(folder, "ended", name), { recursive: true });
      copyRun(from, ended ? join(folder, "ended", day(0)) : folder, runId);
    };
    await this.branch.update(`Save ${runId}, ${status}`, change, workspace?.snapshot);
  }
}

function endedDays(folder: string): string[] {
  return existsSync(join(folder, "ended")) ? readdirSync(join(folder, "ended")) : [];
}

function placeOf(folder: string, runId: string): string | undefined {
  return [folder, ...endedDays(folder).map((day) => join(folder, "ended", day))].find((place) =>
    existsSync(join(place, `run-${runId}`)),
  );
}

function journalIn(folder: string, runId: string): string {
  const file = join(folder, `run-${runId}`, "journal.jsonl");
  return existsSync(file) ? readFileSync(file, "latin1") : "";
}

function workspaceIn(folder: string, runId: string): { workspace?: Workspace } | undefined {
  const file = join(folder, `run-${runId}`, SHARED_FILE);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}

/** Logs stay on the machine that wrote them. */
function copyRun(from: string, to: string, runId: string): void {
  const name = `run-${runId}`;
  mkdirSync(to, { recursive: true });
  cpSync(join(from, name), join(to, name), { recursive: true, filter: (path) => path !== join(from, name, "logs") });
  if (existsSync(join(from, `${name}.json`))) cpSync(join(from, `${name}.json`), join(to, `${name}.json`));
}
