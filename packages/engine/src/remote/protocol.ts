import type { Spending } from "@catalyst/definition";
import type { AttemptNote, SecretSource, Stored, StoredFailure, Writes } from "../journal/events.js";

/** One attempt at an effect, for another process to make. It is JSON data, and holds references in place of secrets. */
export interface EffectRequest {
  runId: string;
  /** Unique within the run. It also names the attempt's log files. */
  attempt: string;
  queue?: string;
  method: "execute" | "recover";
  action: string;
  path: string;
  name?: string;
  /** Relative to the project's folder, where it is inside it. */
  cwd: Stored;
  /** What the playbook adds to the environment, with null for a variable that it removes. */
  env?: Stored;
  artifacts?: Stored;
  grace?: number;
  secret?: boolean;
  /** For the action to read. The walker enforces it. */
  timeout?: number;
  playbook: { name: string; owner?: string; file?: Stored; files?: Stored };
  config: Stored;
  authored: Stored;
  variables: Writes;
  /** Variables that are too large to send to an action that is not known to read any. */
  withheld: string[];
  progress: Stored;
  answer: Stored;
  feedback?: StoredFailure;
  /** What the worker's interceptors noted in earlier attempts. */
  notes?: [by: string, note: Stored][];
  /** Absent in a request of an older walker. */
  idempotent?: boolean;
  /** The ids of the secret texts that the step has been given. */
  trace?: string[];
  idempotencyKey: string;
  budget: Spending;
  /** How to read the run's secrets. */
  secrets: [id: string, source: SecretSource][];
}

/** What an attempt puts on record while it runs. These outlast a process that is lost. */
export type EffectNote = AttemptNote;

export interface EffectReply {
  notes: EffectNote[];
  /** Absent if the attempt was stopped or lost, so that nobody knows how it ended. */
  ending?:
    | { kind: "result"; fields: Stored; error?: StoredFailure; writes?: Writes; logs: Stored[]; trace?: string[] }
    /** `recover` found that nothing had happened. */
    | { kind: "nothing" }
    /** A secret step succeeded. `Dispatcher.reveal` gives its value. */
    | { kind: "concealed" };
}

export interface Revealed {
  value: unknown;
  writes: Record<string, unknown>;
}

/** Has effects made elsewhere, by an engine's `perform`. Logging stays with the walker. */
export interface Dispatcher {
  /** Whether the action has `recover`. */
  recovers(action: string): boolean;
  /** After an abort, settles once the attempt has stopped. */
  dispatch(request: EffectRequest, signal: AbortSignal): Promise<EffectReply>;
  /** Gives what an engine's `reveal` does, by a way that writes it nowhere. */
  reveal(request: EffectRequest): Promise<Revealed>;
}

export { variableFor } from "@catalyst/definition/kit";
