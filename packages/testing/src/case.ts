import type { Duration, Playbook, RunStatus } from "@catalyst/definition";

/** One run of a playbook, and what must come of it. A step is named by its path or the end of it; `*` is any one part. */
export interface TestCase {
  name?: string;
  /** A name, a path, or a playbook in memory. */
  playbook: string | Playbook;
  inputs?: Record<string, unknown>;
  /** The environment, secrets included. Of the real one, only PATH is there. */
  env?: Record<string, string>;
  /** Runs the playbook in a scratch folder that has these files. */
  files?: Record<string, string>;
  /** What `$run` says of the machine. Both are false by default. */
  machine?: { canSandbox?: boolean; canSnapshot?: boolean };
  /** When the run begins, in ISO 8601. */
  now?: string;
  autonomous?: boolean;
  stubs?: Stub[];
  /** Actions and steps that really run. */
  allow?: string[];
  answers?: ScriptedAnswer[];
  expect?: Expectation;
}

/** Stands in for an effect. The first that fits, and is not used up, is taken. */
export interface Stub {
  step?: string;
  action?: string;
  /** Fits only a call whose config matches this. */
  config?: unknown;
  /** How many calls it answers. By default all. */
  times?: number;
  value?: unknown;
  /** A code, or a whole error. */
  error?: string | { code: string; message?: string; guidance?: string; metadata?: Record<string, unknown> };
  /** The step waits with this message, and is called again if a later stub fits. */
  wait?: string;
  /** Virtual time that the call takes. */
  takes?: Duration;
  /** Variables that it sets. */
  set?: Record<string, unknown>;
  /** Files that it writes, in the scratch folder. */
  files?: Record<string, string>;
}

/** Answers one wait, at the step that `approve` or `reject` names. */
export interface ScriptedAnswer {
  approve?: string;
  reject?: string;
  choice?: string | string[];
  comment?: string;
  by?: string;
  /** Virtual time before it comes. */
  after?: Duration;
}

/** A map matches where its keys do. Text can also be matched by `{$contains}` or `{$matches}`. */
export interface Expectation {
  /** By default `completed`; with `error` it is `failed`, and with `waiting` it is `paused`. */
  status?: RunStatus;
  outputs?: Record<string, unknown>;
  error?: string | Record<string, unknown>;
  /** All the steps that wait. */
  waiting?: string[];
  /** Steps that ran, in this order, with any others between. */
  ran?: string[];
  notRan?: string[];
  /** `times` counts a step's attempts over all rounds. The rest is about its last. */
  steps?: Record<string, { status?: string; config?: unknown; value?: unknown; error?: unknown; times?: number }>;
}
