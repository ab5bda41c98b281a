import type { ActionContext, PlaybookActionResult, Spending } from "./action.js";
import type { ActionMetadata, ConfigProblem } from "./action-metadata.js";
import type { FlowContext, Outcome } from "./flow.js";
import type { INTERCEPTED_KEYS, Playbook, PlaybookStep } from "./playbook.js";
import type { Refusal } from "./state.js";

/** Goes on with the next interceptor, or at last with the work itself. Pass a changed copy of the call to change that. */
export type Next<TCall, TResult> = (call: TCall) => Promise<TResult>;

/**
 * Code that the engine runs around the steps of every playbook. The first of an engine's `interceptors` is the
 * outermost. What a hook throws fails its step. If the run pauses or is interrupted, `next` of `step` and `flow` never
 * settles, and a resume calls the hook again.
 */
export interface Interceptor {
  /** Unique among an engine's interceptors. The journal keeps its notes under this name. */
  readonly name: string;
  /**
   * The step keys that it gives a meaning. With any, a Temporal worker goes on without it, since a playbook that has
   * such a key is refused there.
   */
  readonly keys?: readonly (typeof INTERCEPTED_KEYS)[number][];
  /** Whether `step`, `action` and `round` are called for this step. It is asked once, with all the steps of its playbook. */
  appliesTo?(step: AuthoredStep, playbook: readonly AuthoredStep[]): boolean;
  /** Finds, before the run, what it would have to refuse. A problem's `at` starts at the step, such as `["secret"]`. */
  check?(step: CheckedStep): ConfigProblem[] | Promise<ConfigProblem[]>;
  /** The same for a playbook's own keys. `certain` is whether every run gets to it. */
  checkPlaybook?(playbook: KnownPlaybook & { certain: boolean }): ConfigProblem[] | Promise<ConfigProblem[]>;
  /** Around a playbook's steps, gates and handlers, and again on each resume. */
  playbook?(call: PlaybookCall, next: Next<PlaybookCall, Outcome>): Promise<Outcome>;
  /** Around each attempt at a step and its gates. A step that `when` skips, or that has finished, has none. */
  step?(call: StepCall, next: Next<StepCall, Outcome>): Promise<Outcome>;
  /** Within `step`: around the step's own work, without its gates. The two share one note. */
  action?(call: StepCall, next: Next<StepCall, Outcome>): Promise<Outcome>;
  /** Around each unfinished round of a step that is a loop. The call has that round's path, note and variables. */
  round?(call: StepCall, next: Next<StepCall, Outcome>): Promise<Outcome>;
  /** Around a flow's `run`. Like a flow, it does no I/O. */
  flow?(call: FlowCall, next: Next<FlowCall, Outcome>): Promise<Outcome>;
  /**
   * Around an effect's `execute` or `recover`, once its start is on record. An error with the code `AttemptLost` says
   * that nobody knows how the attempt ended, so that it counts as interrupted.
   */
  effect?(call: EffectCall, next: Next<EffectCall, EffectEnding>): Promise<EffectEnding>;
  /** Takes the place of `effect` where this interceptor has handed something down. Other effects pay nothing for it. */
  effectWithin?(call: EffectCall, next: Next<EffectCall, EffectEnding>): Promise<EffectEnding>;
  /**
   * Says that its `effect` takes the place of this step's action, which is then not loaded and needs nothing of this
   * machine. After an abort, that `effect` must settle by itself. `recovers` is whether it answers `recover` too.
   */
  standsIn?(step: InterceptedStep): { recovers: boolean } | undefined;
}

export interface InterceptedStep {
  /** The name that the playbook uses. */
  readonly action: string;
  /** Absent for a call of a function. */
  readonly traits?: ActionMetadata;
  /** Its value must stay out of every file and message. */
  readonly secret: boolean;
  /** Running it twice is the same as running it once. */
  readonly idempotent: boolean;
}

export interface AuthoredStep extends InterceptedStep {
  /** The step as its author wrote it. */
  readonly source: PlaybookStep;
}

export interface CheckedStep extends AuthoredStep {
  /** Its working directory, absolute. Absent where only the run can tell. */
  readonly cwd?: string;
  /** Itself, and then the steps around it in its playbook. `beside` says what may run at the same time as each. */
  readonly lineage: readonly (AuthoredStep & { beside: { steps: boolean; rounds: boolean } })[];
  readonly isGate: boolean;
  /** Whether every run that gets this far runs it. */
  readonly certain: boolean;
  /** Its `when` skips it wherever no snapshot can be taken. */
  readonly onlyWithSnapshots: boolean;
  /** Its playbook's own keys, and all that playbook's steps in the order of its text. */
  readonly playbook: KnownPlaybook;
}

export interface KnownPlaybook {
  readonly source: Omit<Playbook, "steps">;
  /** Absolute. */
  readonly file?: string;
  /** All that it has, at any depth. */
  readonly steps: readonly AuthoredStep[];
}

/** An interceptor's last note at one path. That of the run as a whole is empty. */
export interface InterceptorNote {
  path: string;
  by: string;
  note: unknown;
}

export interface InterceptedCall extends InterceptedStep {
  readonly runId: string;
  /** The step's path. */
  readonly path: string;
  /** What this interceptor last recorded for this step, in any attempt or process. */
  readonly note: unknown;
  /** Keeps JSON data with the step, in the place of its last note. Resolves once that would survive a crash. */
  recordNote(note: unknown): Promise<void>;
  /**
   * What this interceptor handed down from the nearest playbook or step around this one. A hook hands JSON data down by
   * changing it. It reaches gates and child playbooks, and also the gates that `runGates` runs later.
   */
  readonly inherited?: unknown;
}

export interface PlaybookCall
  extends KnownPlaybook,
    Pick<StepCall, "runId" | "path" | "cwd" | "note" | "recordNote" | "inherited" | "notes" | "warn" | "evaluate"> {
  /** The playbooks that it calls by a name without placeholders, at any depth. One that cannot be loaded is left out. */
  children(): Promise<readonly KnownPlaybook[]>;
  /** Sets a fact that its steps read in `$run`, where it is false otherwise. `find` is called only if they name it. */
  tell(fact: "canSandbox" | "canSnapshot", find: () => Promise<boolean>): Promise<void>;
}

export interface StepCall extends InterceptedCall, AuthoredStep {
  /** `resumed` has begun before. `repeated` is an effect that was interrupted, and is about to be made again. */
  readonly stage: "new" | "resumed" | "repeated";
  /** Counts its retries, and the resumes that have opened it again. */
  readonly attempt: number;
  /** The working directory of the step and of all within it, absolute. It may be changed. */
  readonly cwd: string;
  readonly variables: {
    get(name: string): unknown;
    /** Takes effect, and is recorded, when the step ends. */
    set(name: string, value: unknown): void;
    /** The names that this attempt has set so far. */
    written(): string[];
  };
  /** Fills in the placeholders of authored text or data. With `expression`, bare text is one, as in `when`. */
  evaluate(authored: unknown, options?: { expression?: boolean; variables?: Record<string, unknown> }): unknown;
  /** The folder that was current where the innermost work began that runs beside this step. Undefined if there is none. */
  sharedFolder(): string | undefined;
  /** What the agents within it have spent. */
  spending(): Spending;
  /** The notes of the whole run, also of finished steps, the last written last. It reads the journal. */
  notes(): InterceptorNote[];
  /** Reports something that does not fail the step. */
  warn(message: string): void;
  /** Before `next`: forgets what earlier attempts did, as a retry does. A step that a person has skipped stays skipped. */
  startOver(): void;
  /** After `next`, for a step that waited for a person: their answer does not count, and `next` asks again. */
  askAgain(refusal: Refusal): void;
  /** After `next`: its gates with all that they read, as JSON data. Undefined if it has none. */
  packGates(): unknown;
  /** Runs the gates that any step's `packGates` gave. Those that have run under this `key` do not run again. */
  runGates(key: string, packed: unknown): Promise<Outcome>;
  /** Calls `release` when this process lets go of the run. */
  onRelease(release: () => Promise<void>): void;
}

export interface FlowCall extends InterceptedCall, Pick<StepCall, "source" | "evaluate"> {
  /** The config as authored, without its blocks' steps. */
  readonly authored: unknown;
  /** What the flow is given. Both may be changed. */
  readonly config: unknown;
  readonly context: FlowContext;
}

export interface EffectCall extends InterceptedCall {
  readonly method: "execute" | "recover";
  /** What the action is given. Both may be changed. */
  readonly config: unknown;
  readonly context: ActionContext;
  /** The names in the environment that the playbook has set with `env`. */
  readonly authoredEnv?: ReadonlySet<string>;
}

/** Undefined is `recover`'s answer that nothing took place. */
export type EffectEnding = PlaybookActionResult | undefined;
