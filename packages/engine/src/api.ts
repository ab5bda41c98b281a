import type {
  ActionRegistry,
  Answer,
  CodePlaybook,
  Diagnostic,
  Host,
  Limits,
  LoadedPlaybook,
  LogEntry,
  OpenWait,
  OutputStream,
  Playbook,
  PlaybookLoader,
  RunError,
  RunStatus,
  RunStore,
  RunWait,
  Spending,
  Templates,
} from "@catalyst/definition";
import type { Dispatcher } from "./remote/protocol.js";

export interface EngineOptions {
  host: Host;
  templates: Templates;
  /** Where runs are kept. In memory by default. */
  store?: RunStore;
  /** Finds playbooks by name or path. Without it, only playbooks in memory run, and they have no children. */
  loader?: PlaybookLoader;
  /** The `ACTION_REGISTRY` of each action package. Flows and logging are built in. */
  actions?: readonly ActionRegistry[];
  /** @internal For a host that has its effects made by other processes. */
  dispatcher?: Dispatcher;
  /** @internal Makes no effect and waits for nothing. A result is then text that begins with U+E000, and stands for the unknown. */
  whatIf?: boolean;
  limits?: Partial<Limits>;
  /** What actions read as `context.settings`. */
  settings?: Record<string, unknown>;
}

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
  /** Interrupts the run, which can then be resumed. */
  signal?: AbortSignal;
  /** Interrupts the run gently: no more effects start, and those in flight finish first. */
  drain?: AbortSignal;
  /** All that it gets is masked. What it throws is ignored. */
  onEvent?(event: EngineEvent): void;
  /** Asks a person, one wait at a time. `signal` aborts if the wait ends otherwise. Undefined leaves the wait open. */
  ask?(wait: OpenWait, signal: AbortSignal): Promise<Answer | undefined>;
}

export interface ExecutionOptions extends SessionOptions {
  runId?: string;
  /** The working directory of the top-level steps, relative to the project's folder. */
  cwd?: string;
  /** Kept with the run, for whoever lists runs. */
  labels?: Record<string, string>;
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
}

export interface ResumeOptions extends ContinueOptions {
  /** Steps to run again, although their outcome is unknown. */
  retry?: string | string[];
  /** Steps to count as done. Their gates still run. */
  skip?: string | string[];
  /** Runs this step again, and all that depends on it. */
  from?: string;
  /** @internal Goes on exactly where the run was: reads no playbook again, and opens or looks at nothing anew. */
  unchanged?: boolean;
  /** Raises the budget that the run waits at, or else the playbook's. */
  budget?: Spending;
}

export interface AnswerOptions extends ContinueOptions, Answer {
  /** A path, or a name that only one waiting step has. Needed when several steps wait. */
  step?: string;
}

export interface ExecutionResult {
  runId: string;
  status: RunStatus;
  outputs: Record<string, unknown>;
  error: RunError | null;
  waiting: RunWait[];
}

export type StepStatus = "running" | "waiting" | "interrupted" | "completed" | "failed" | "skipped" | "cancelled";

export type EngineEvent =
  | { type: "run-start"; runId: string; playbook: string; resumed: boolean }
  | { type: "step-start"; step: string; action: string; effect: boolean; name?: string; summary?: string }
  | { type: "step-end"; step: string; action: string; status: StepStatus; milliseconds: number; error?: RunError }
  | { type: "round"; step: string; index: number; count?: number }
  | { type: "output"; step: string; stream: OutputStream; text: string }
  | { type: "display"; step: string; message: string }
  | { type: "log"; entry: LogEntry }
  | { type: "retry"; step: string; attempt: number; delay: number; error: RunError }
  | { type: "wait"; wait: OpenWait }
  | { type: "spend"; step: string; spending: Spending }
  /** In a what-if walk: what the step does depends on a result that is not known. */
  | { type: "undecided"; step: string; by: "when" | "condition" | "list" | "until" | "config" }
  | { type: "warning"; message: string; step?: string }
  | { type: "diagnostic"; diagnostic: Diagnostic };
