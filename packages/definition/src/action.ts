import type { Confinement, LeftoverGuard, Snapshots } from "./confinement.js";
import type { PlaybookActionDependencies } from "./dependencies.js";
import type { CatalystError } from "./error.js";
import type { Fetch } from "./fetch.js";
import type { Limits } from "./limits.js";
import type { OutputStream, ProcessOptions, ProcessResult } from "./process.js";
import type { Answer, WaitRequest } from "./wait.js";

/** An effect: an action that touches the world. It may return its error, or throw it. */
export interface PlaybookAction<TConfig = unknown> {
  execute(config: TConfig, context: ActionContext): Promise<PlaybookActionResult>;
  /**
   * Finds out whether an attempt that was interrupted, timed out or lost its reply took place. Returns that attempt's
   * result, or undefined if it did not happen and may run again. Throws if it cannot tell. A reply counts as lost when
   * the error's code ends in `Timeout` or `NetworkError`, or its metadata has `outcomeUnknown: true`.
   */
  recover?(config: TConfig, context: ActionContext): Promise<PlaybookActionResult | undefined>;
  dependencies?: PlaybookActionDependencies;
  /**
   * A promise that `execute` touches nothing except through a program which does nothing until `onDescriptor` is
   * called. That program then starts up while the step's start is being synced.
   */
  readonly beginsOnDescriptor?: boolean;
  /** Its config and variables hold an integer that a double would round as a bigint, and not as the text of its digits. */
  readonly takesBigIntegers?: boolean;
}

/** The registry derives the shape of an action's value from the `TValue` that its `execute` declares. */
export interface PlaybookActionResult<TValue = unknown> {
  code?: string;
  message?: string;
  /** Text or JSON data. A failed step keeps it too. */
  value?: TValue;
  /** Absent or null on success. */
  error?: CatalystError | null;
  /**
   * "Not yet": the step waits, and `execute` is called again. A wait with `poll` or `until` is taken up by any resume,
   * or once it is due; any other is taken up by an answer, which arrives as `context.answer`.
   */
  wait?: WaitRequest;
}

export const LOG_LEVELS = ["error", "warning", "info", "verbose", "debug", "trace"] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

export interface LogEntry {
  step: string;
  timestamp: string;
  level: LogLevel;
  source: string;
  action: string;
  message: string;
  data?: unknown;
}

export type Logger = Record<
  LogLevel,
  (message: string, details?: { source?: string; action?: string; data?: unknown }) => void
> & {
  /** Shows text to the user as it is, at any log level. */
  display(message: string): void;
};

export interface Spending {
  /** Absent when the price is unknown. */
  usd?: number;
  tokens?: number;
}

/** All that the engine lends to an effect. Built-in actions get nothing more. */
export interface ActionContext {
  readonly runId: string;
  /** The step's path, such as `deploy/2/upload`. */
  readonly step: string;
  /** The step's name, if it has one. */
  readonly name?: string;
  /** The step's value is a secret. Its progress is journaled all the same, and so must not hold that value. */
  readonly secret?: boolean;
  /** The project's folder, absolute. */
  readonly root: string;
  /** The step's working directory, absolute. It may not exist. */
  readonly cwd: string;
  /** The playbook that holds the step. `file` is absolute, as are `files`: its own and those of its callers. */
  readonly playbook: { name: string; owner?: string; file?: string; files?: string[] };
  /** The step's config as the author wrote it, placeholders and all. */
  readonly authored: unknown;
  /** Aborted when the run is interrupted or cancelled, or the step times out. */
  readonly signal: AbortSignal;
  /** The step's own `timeout`, in milliseconds. The engine enforces it. */
  readonly timeout?: number;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly limits: Limits;
  /** The project's settings, from `.xe/config.yaml`. */
  readonly settings: Readonly<Record<string, unknown>>;
  readonly logger: Logger;
  readonly variables: {
    get(name: string): unknown;
    /** Takes effect, and is recorded, together with the step's result. */
    set(name: string, value: unknown): void;
    names(): string[];
  };
  /** Masks `value` from now on, in every file and message. */
  readonly secrets: { add(value: string): void; mask(text: string): string };
  /** The same for every attempt at this step, and for no other step or run. */
  readonly idempotencyKey: string;
  /** What an earlier attempt gave to `recordProgress`. */
  readonly progress: unknown;
  /** The answer to the wait that the last attempt returned. */
  readonly answer?: Answer;
  /** For an `agent` action: why the gates refused the last attempt's work. `output` is all of what `message` shortens. */
  readonly feedback?: { code: string; message: string; output?: string };
  /** What is left of the tightest budget around this step. A limit that is absent does not apply. */
  remainingBudget(): Spending;
  /** Resolves once `progress` would survive a crash. */
  recordProgress(progress: unknown): Promise<void>;
  /** `model` is the one that it was spent on, where that is known. */
  reportSpending(spending: Spending, model?: string): void;
  /** Adds to the step's live output and its log. With `live: false`, to its log alone. */
  output(text: string, stream?: OutputStream, options?: { live?: boolean }): void;
  /** Calls `release` when this process lets go of the run. For what one attempt keeps for the next, such as a process. */
  onRelease?(release: () => Promise<void>): void;
  /** Runs a program in its own process group, by default in `cwd`. Its output is masked and logged. */
  spawn(command: string, args: readonly string[], options?: ProcessOptions): Promise<ProcessResult>;
  /** Sends an HTTP request, by the step's `env` and until its `signal`. Absent only where the host has no client. */
  readonly fetch?: Fetch;
  /** Present when the step is in a sandbox. `env` is still the whole environment, of which programs get only a part. */
  readonly sandbox?: Confinement;
  /** Present when any step of its playbook has a sandbox, also if this one has none. */
  readonly guard?: LeftoverGuard;
  /** The absolute folders of checks that an agent may not read. */
  readonly hidden?: readonly string[];
  /** Present for an `agent` action in a git repository, on a host that takes snapshots. */
  readonly snapshots?: Snapshots;
  /** Writes a whole file or nothing, making its folders. A relative path starts at `cwd`. */
  writeFile(path: string, content: string | Uint8Array): Promise<void>;
  /** Renders a Handlebars document, without HTML escaping. */
  renderDocument(template: string, data: Record<string, unknown>): Promise<string>;
}
