import type { Spending } from "./action.js";
import type { LoadedPlaybook } from "./loader.js";
import type { CodePlaybook, Playbook } from "./playbook.js";
import type { ProcessResult } from "./process.js";
import type { EngineEvent } from "./run-events.js";
import type { RunReport } from "./run-report.js";
import type { Answer, OpenWait } from "./wait.js";

/** A playbook in memory, one that a loader gave, or a name or path for the engine's loader. */
export type PlaybookSource = Playbook | CodePlaybook<never> | LoadedPlaybook | string;

/** What holds while one process has a run. */
export interface SessionOptions {
  /** In `autonomous`, checkpoints take their default. A run keeps its mode until it is given another. */
  executionMode?: "manual" | "autonomous";
  /** The most effects in flight. By default 4, or the largest `maxParallel` in the playbook. */
  maxParallel?: number;
  /** `false` gives up safety against a power cut, and keeps safety against a killed process. */
  sync?: boolean;
  /** Waits for a lock that another run holds, in place of `ResourceLocked`. */
  waitForLock?: boolean;
  /** Sleeps through long waits, in place of pausing. */
  follow?: boolean;
  /** More files like a playbook's `envFile`. A run keeps them, and reads them again each time it goes on. */
  envFiles?: string[];
  /** Interrupts the run, which can then be resumed. */
  signal?: AbortSignal;
  /** Interrupts the run gently: no more effects start, and those in flight finish first. */
  drain?: AbortSignal;
  /** All that it gets is masked. What it throws is ignored. */
  onEvent?(event: EngineEvent): void;
  /** Asks a person, one wait at a time. `signal` aborts if the wait ends otherwise. Undefined leaves the wait open. */
  ask?(wait: OpenWait, signal: AbortSignal): Promise<Answer | undefined>;
  /**
   * Calls `program` once it may have this process's terminal, for a step with `interactive`. Rejects if `signal` aborts
   * before then. Without this, such a step runs like any other.
   */
  lendTerminal?(step: string, program: () => Promise<ProcessResult>, signal: AbortSignal): Promise<ProcessResult>;
}

export interface ExecutionOptions extends SessionOptions {
  /**
   * Takes the inputs that are not given from an earlier run, which stays as it is. With `from`, it takes that run's results
   * before that step too, and `keep` is as for a resume.
   */
  rerun?: { runId: string; from?: string } & Pick<ContinueOptions, "keep" | "askSecret">;
  runId?: string;
  /** The working directory of the top-level steps, relative to the project's folder. */
  cwd?: string;
  /** Kept with the run, for whoever lists runs. */
  labels?: Record<string, string>;
  /** Checks the run and stores it, paused before its first step and without its locks. A resume then begins it. */
  queued?: boolean;
  /** Works in a git worktree and branch of its own. `cwd` then starts there. */
  worktree?: boolean;
  /** Keeps the run on the remote, for other clones to go on with. Implies `worktree`. */
  share?: boolean;
}

export interface ContinueOptions extends SessionOptions {
  /** Goes on although finished steps were edited, or a handler may have undone them. */
  keep?: boolean;
  /** The values of secret inputs and secret steps, by name. */
  inputs?: Record<string, unknown>;
  /** Asks a person for a secret that cannot be read again. */
  askSecret?(name: string): Promise<string | undefined>;
  /** The playbook's present text, for a run that did not begin from a file. */
  playbook?: PlaybookSource;
  /** Takes the run from the remote, or puts it there. A run that is shared already is claimed without this. */
  share?: boolean;
  /** Takes a shared run from a process that died while it held the claim. */
  takeOver?: boolean;
  /** Sees the run as it is once it has been claimed and fetched, without values. It throws to refuse. */
  precondition?(report: RunReport): void;
}

export interface ResumeOptions extends ContinueOptions {
  /** Steps to run again, although their outcome is unknown. */
  retry?: string | string[];
  /** Steps to count as done, whose gates still run. An item of a loop, or a flow with no gate in it, is given up. */
  skip?: string | string[];
  /** Runs this step again, and all that depends on it. */
  from?: string;
  /** With `from`: also puts the files back as they were before that step. */
  restore?: boolean;
  /** Notes on the run as a whole, by the interceptor whose `playbook` hook gets them. They are recorded with the resume. */
  notes?: Record<string, unknown>;
  /** Goes on exactly where the run was: reads no playbook again, and opens or looks at nothing anew. */
  unchanged?: boolean;
  /** With `unchanged`, has the steps that poll look again all the same. */
  poll?: boolean;
  /** With `waitForLock`: refuses all the same while the run's own locks are taken, so that only its children wait. */
  unlessLocked?: boolean;
  /** Who asks for `retry` and `skip`. By default this machine's user. */
  by?: string;
  /** Raises the budget that the run waits at, or else the playbook's. */
  budget?: Spending;
}

export interface AnswerOptions extends ContinueOptions, Answer {
  /** A path, or a name that only one waiting step has. Needed when several steps wait. */
  step?: string;
}
