import type {
  LogEntry,
  Outcome,
  ProcessIdentity,
  RunError,
  RunStatus,
  Spending,
  StepPlace,
} from "@catalyst/definition";

/** A value as the codec stores it, with references in the place of secrets and of this machine's folders. */
export type Stored = unknown;
export type Writes = [name: Stored, value: Stored][];

/** A failure whose message, guidance, metadata and value are under `details`, since they may hold secrets. */
export interface StoredFailure {
  code: string;
  step: string;
  reopen?: string[];
  details: Stored;
}

/** A step has at most one wait of each of these at a time. */
export type WaitSlot = "flow" | "effect" | "unknown" | "policy" | "delay" | "budget";
export type StopReason = "cancel" | "timeout" | "failFast" | "leave";

/** A log entry, or text that was displayed. */
export type Logged = Omit<LogEntry, "step" | "timestamp"> & { display?: boolean };

export interface RunBegan {
  type: "run";
  name: string;
  /** Sets this run's idempotency keys apart from those of any other run with the same id. */
  nonce: string;
  inputs: Stored;
  autonomous?: boolean;
  maxParallel?: number;
  /** The working directory of the top-level steps, relative to the project's folder. */
  cwd?: string;
  locks?: string[];
  envFiles?: string[];
  labels?: Record<string, string>;
  /** Brought along by a run that the original Catalyst began. */
  imported?: { startTime: string; variables: Stored };
}

export interface PlaybookLoaded {
  type: "playbook";
  path: string;
  playbook: Stored;
  /** How its step named it. */
  reference?: Stored;
  file?: Stored;
  keys?: Record<string, string>;
  /** Its steps are decided by code, which the journal does not hold. */
  code?: boolean;
}

interface OfStep {
  path: string;
  /** `action` and `site` are on a step's first event. `site` is left out where it is the path. */
  action?: string;
  site?: string;
  name?: string;
  /** Its own `label`, evaluated and masked. */
  label?: string;
}

export interface StepStarted extends OfStep {
  type: "start";
  /** Left out where it is as authored. */
  config?: Stored;
  effect?: "read" | "write";
  /** `false` where the playbook says that it undoes nothing. */
  undoes?: false;
  /** The name of its log files. */
  log?: string;
}

export interface EffectEnded {
  type: "result";
  path: string;
  value?: Stored;
  error?: StoredFailure;
  writes?: Writes;
  logs?: Stored;
  /** Why a gate gave `false`. */
  message?: Stored;
  /** The effect may have taken place, although it failed. */
  doubt?: boolean;
}

export interface StepEnded extends OfStep {
  type: "done";
  /** `completed` by default. */
  status?: Outcome["status"] | "skipped";
  /** An effect's value is on its result. */
  value?: Stored;
  /** In the place of `value`, the variable that it wrote this to. */
  valueIn?: string;
  /** With `completed`, an error that the step's policy let pass. */
  error?: StoredFailure;
  /** All that it and its nested steps wrote, so that replay need not enter it. */
  writes?: Writes;
  logs?: Stored;
  /** For the step where a failure began. */
  place?: StepPlace;
  /** It is a round of a loop: one that follows the last, or an item that stands alone. */
  round?: "next" | "item";
}

/** What was added to the end of a variable's last long value. The `done` events after it refer to the whole. */
export interface ValueGrew {
  type: "grow";
  name: string;
  added: Stored;
}

export interface Reopened {
  type: "reopen";
  /** No longer finished. What they hold stays. */
  open: string[];
  /** To be tried again. */
  again: string[];
  /** Forgotten, with all that they hold. */
  discard: string[];
  /** Flows whose config is to be evaluated anew. */
  reevaluate?: string[];
  /** For each of those that goes over a list: the list that its rounds began with. */
  lists?: Record<string, Stored>;
  /** It reaches into finished steps. */
  deep?: boolean;
}

/** How to read a secret again. */
export type SecretSource =
  | { from: "env"; name: string; files?: string[] }
  | { from: "input"; name: string; byDefault: boolean }
  | {
      from: "step";
      path: string;
      name?: string;
      action: string;
      config: Stored;
      cwd: Stored;
      env?: Stored;
      interactive?: boolean;
      idempotent: boolean;
    }
  /** With `concealed`, all that it gives is secret, and not only what it made of the secrets that it read. */
  | { from: "template"; text: Stored; reads: Writes; concealed?: boolean };

/** What an attempt puts on record while it runs. `by` names an interceptor. */
export type AttemptNote =
  | { type: "process"; process: ProcessIdentity }
  | { type: "progress"; progress: Stored }
  | { type: "spend"; spending: Spending; model?: string }
  | { type: "step-note"; by: string; note: Stored };

export type EventBody =
  | RunBegan
  | PlaybookLoaded
  | StepStarted
  | EffectEnded
  | StepEnded
  | ValueGrew
  | Reopened
  | { type: "resume"; autonomous?: boolean; maxParallel?: number; envFiles?: string[] }
  | { type: "handler"; path: string; cause: string[] | "cancelled" }
  /** How a flow ran a block, where its declaration does not say. `follows` has the keys of blocks that had ended. A round may have a `label`. */
  | { type: "block"; path: string; parallel?: string; follows?: string[]; label?: string }
  /** `keep` has the steps within it that may have taken place, and whose records outlast the retry. */
  | { type: "retry"; path: string; error: StoredFailure; until?: number; repair?: boolean; keep?: string[] }
  /** A skipped step that only its gates had failed keeps its `value`. */
  | { type: "settle"; path: string; how: "retry" | "skip"; by?: string; value?: Stored }
  | {
      type: "wait";
      path: string;
      slot: WaitSlot;
      place?: WaitPlace;
      request: Stored;
      error?: StoredFailure;
      logs?: Stored;
      secret?: boolean;
      /** Its answer may yet be refused. */
      provisional?: boolean;
      /** Why the answer to the wait before it did not count. */
      refusal?: Stored;
    }
  /** A retry that no policy asked for, and that counts as none. */
  | { type: "restart"; path: string; keep?: string[] }
  | { type: "answer"; path: string; slot: WaitSlot; answer: Stored }
  | { type: "test"; path: string; key: string; holds: boolean }
  | { type: "stop"; path: string; reason: StopReason }
  | { type: "clock"; path: string; used: number }
  | (AttemptNote & { path: string })
  | { type: "budget"; path: string; budget: Spending }
  | { type: "secret"; id: string; source: SecretSource }
  /** Kept for whoever drives the run, such as a guide. The engine does not read it. */
  | { type: "note"; note: unknown }
  | RunEnded;

export interface RunEnded {
  type: "end";
  status: Exclude<RunStatus, "running">;
  /** It paused before its first step, to wait for its turn. */
  queued?: true;
  outputs?: Stored;
  error?: Omit<StoredFailure, "step"> & Pick<RunError, "step">;
}

export type RunEvent = EventBody & { at: number };

/** What people see for a step that waits, beside its path. */
export type WaitPlace = Partial<Pick<StepPlace, "label" | "items">>;
