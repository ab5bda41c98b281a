import type { Code } from "./code.js";
import type { SandboxSetting } from "./confinement.js";
import type { Duration } from "./duration.js";
import type { ErrorAction, ErrorPolicy } from "./error-policy.js";
import type { InputValidationRule } from "./validation.js";

/** A workflow, whatever format it was written in. */
export interface Playbook {
  name: string;
  description?: string;
  /** The role that is responsible for it. */
  owner?: string;
  reviewers?: { required?: string[]; optional?: string[] };
  triggers?: PlaybookTrigger[];
  /** When `catalyst serve` starts it. */
  schedule?: PlaybookSchedule;
  inputs?: InputParameter[];
  /** Maps each output's name to its type. */
  outputs?: Record<string, string>;
  /** Environment variables that steps read as `{{NAME}}`, and that are never written anywhere. */
  secrets?: string[];
  /** Resources that only one run may hold at a time. Templates are allowed. */
  locks?: string[];
  /** What its agents, and those of its children, may spend. */
  budget?: Budget;
  /** On Temporal, the task queue of its effects. A local run ignores it. */
  queue?: string;
  /** Environment variables for all its steps. Templates are allowed. */
  env?: Environment;
  /** Files of more variables, from the project's folder. They also give `secrets`, and the real environment wins. */
  envFile?: string[];
  /** By an action's name: config and step keys for each of its steps here that does not have its own. */
  defaults?: Record<string, Record<string, unknown>>;
  /** How long its steps and gates may run. */
  timeout?: Duration;
  /** Confines all its steps. */
  sandbox?: SandboxSetting;
  steps: PlaybookStep[];
  /** Checks that must pass after the last step. */
  gates?: PlaybookStep[];
  catch?: CatchBlock[];
  finally?: PlaybookStep[];
}

/** Null removes a variable. */
export type Environment = Record<string, string | number | boolean | null>;

export interface PlaybookTrigger {
  event: string;
  action?: string;
  args?: Record<string, unknown>;
  /** It may start for a pull request from a fork, whatever the settings say, since it runs none of that code. */
  forks?: boolean;
  inputs?: Record<string, unknown>;
}

export interface PlaybookSchedule {
  /** Five fields, or six with the seconds in front. */
  cron: string;
  /** An IANA name. By default the server's. */
  timezone?: string;
  inputs?: Record<string, unknown>;
  /** What becomes of a time at which the schedule's last run is still unfinished. By default `skip`. */
  overlap?: "skip" | "queue" | "replace";
  /** Runs the last time that was missed while no server ran, once. */
  catchUp?: boolean;
}

export interface CatchBlock {
  /** The error code to handle, or `default` for any. */
  code: string;
  steps: PlaybookStep[];
}

export interface PlaybookStep {
  action: string;
  config?: unknown;
  /** The step's value becomes a variable of this name. */
  name?: string;
  errorPolicy?: ErrorPolicy | ErrorAction;
  /** The step is skipped unless this holds. */
  when?: string | boolean;
  /** Names of sibling steps. Without it, a step follows all the steps before it. */
  dependsOn?: string[];
  /** The step is done only when each of these succeeds with a value other than `false`. */
  gates?: PlaybookStep[];
  timeout?: Duration;
  /** Whether an interrupted attempt may simply run again. */
  idempotent?: boolean;
  /** Keeps the step's value and output out of every file and message. */
  secret?: boolean;
  /** The working directory of this step and of all within it. */
  cwd?: string;
  /** What the agents within this step may spend. */
  budget?: Budget;
  /** On Temporal, the task queue of this step and of all within it. A local run ignores it. */
  queue?: string;
  /** Environment variables for this step and all within it. An effect's do not reach its gates. */
  env?: Environment;
  /** What people see for the step or, on a loop, for each round. Templates are allowed. */
  label?: string;
  /** `false` says that it undoes no earlier work, so a run can be resumed after it has run in a `catch` or `finally`. */
  undoes?: boolean;
  /** How long the programs of this step, and of all within it, may clean up before they are killed. */
  grace?: Duration;
  /** Gives the terminal to the programs of this step and of all within it, where the run has one. */
  interactive?: boolean;
  /** When it fails, and so before each retry, the files go back to how it found them. */
  rollback?: boolean;
  /** It and all within it work in a worktree of their own, or each item does. With `merge`, the changes come back. */
  worktree?: boolean | "merge";
  /** On a checkpoint: an approval is refused if the branch or the files differ from when it asked. */
  pin?: boolean;
  /** On a checkpoint: if files changed during the wait, the gates that had passed must pass again. */
  recheck?: boolean;
  /** Confines it and all within it, its gates too. */
  sandbox?: SandboxSetting;
  /** On a gate: globs of the paths that it sees as they were when its playbook began. */
  pristine?: string[];
  /** On a gate: `pristine` and `failsBefore` go by the files before the step of this name. */
  since?: string;
  /** On a gate: a folder, from the project's, whose files are added while it runs and which agents may not read. */
  overlay?: string;
  /** On a gate: it must fail on the files as before its step with only these paths changed, and pass on the result. */
  failsBefore?: string[];
}

/** At either limit the run pauses. Templates are allowed. */
export interface Budget {
  usd?: number | string;
  tokens?: number | string;
}

/** The keys that any step may carry beside its action's config. */
export const STEP_KEYS = [
  "name",
  "errorPolicy",
  "when",
  "dependsOn",
  "gates",
  "timeout",
  "idempotent",
  "secret",
  "cwd",
  "budget",
  "queue",
] as const satisfies readonly (keyof PlaybookStep)[];

/** The keys that only an interceptor gives a meaning. An engine that has none for one refuses a step that uses it. */
export const INTERCEPTED_KEYS = [
  "rollback",
  "worktree",
  "pin",
  "recheck",
  "sandbox",
  "pristine",
  "since",
  "overlay",
  "failsBefore",
] as const satisfies readonly (keyof PlaybookStep)[];

/** The keys that are a step's own only where its action could not take them as config. */
export const YIELDING_STEP_KEYS = [
  "env",
  "label",
  "undoes",
  "grace",
  "interactive",
  ...INTERCEPTED_KEYS,
] as const satisfies readonly (keyof PlaybookStep)[];

export const INPUT_TYPES = ["string", "number", "boolean", "list", "object"] as const;
export const INPUT_TRANSFORMS = ["kebab-case", "snake-case", "camel-case", "lower-case", "upper-case", "trim"] as const;

export interface InputParameter {
  name: string;
  type: (typeof INPUT_TYPES)[number];
  description?: string;
  required?: boolean;
  /** For a `number` input: it must be whole. A playbook's file writes that as the type `integer`. */
  integer?: boolean;
  default?: unknown;
  allowed?: unknown[];
  validation?: InputValidationRule[];
  /** Rewrites text before it is validated. */
  transform?: (typeof INPUT_TRANSFORMS)[number];
  /** Keeps the value out of every file and message. */
  secret?: boolean;
  /** For an `object` input: it collects the inputs that are given and not declared. */
  rest?: boolean;
}

/** A playbook whose steps are decided by code. Given the same results, `execute` must make the same calls. */
export interface CodePlaybook<TInputs = Record<string, unknown>, TOutputs = unknown>
  extends Omit<Playbook, "steps" | "catch" | "finally"> {
  execute(inputs: TInputs, context: CodePlaybookContext): Promise<TOutputs>;
}

export interface CodePlaybookContext {
  readonly runId: string;
  /** Runs a step, or takes its result from the journal. `config` is data: no placeholder in it is read. */
  step<TValue = unknown>(
    name: string,
    action: string,
    config?: unknown,
    options?: Pick<
      PlaybookStep,
      | "errorPolicy"
      | "gates"
      | "timeout"
      | "idempotent"
      | "secret"
      | "cwd"
      | "env"
      | "label"
      | "grace"
      | "interactive"
      | "rollback"
      | "worktree"
      | "sandbox"
    >,
  ): Promise<TValue>;
  /** Reads a text file as a step, so that a resumed run sees the same text. */
  readFile(path: string): Promise<string>;
  /** Tags a template literal as a script whose `${values}` are bound, not pasted. */
  code(text: TemplateStringsArray, ...values: unknown[]): Code;
}
