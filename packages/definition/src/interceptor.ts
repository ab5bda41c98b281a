import type { ActionContext, PlaybookActionResult } from "./action.js";
import type { ActionMetadata, ConfigProblem } from "./action-metadata.js";
import type { FlowContext, Outcome } from "./flow.js";
import type { PlaybookStep } from "./playbook.js";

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
  /** Finds, before the run, what it would have to refuse. A problem's `at` starts at the step, such as `["secret"]`. */
  check?(step: InterceptedStep & { source: PlaybookStep }): ConfigProblem[] | Promise<ConfigProblem[]>;
  /** Around each attempt at a step and its gates. A step that `when` skips, or that has finished, has none. */
  step?(call: StepCall, next: Next<StepCall, Outcome>): Promise<Outcome>;
  /** Around a flow's `run`. Like a flow, it does no I/O. */
  flow?(call: FlowCall, next: Next<FlowCall, Outcome>): Promise<Outcome>;
  /**
   * Around an effect's `execute` or `recover`, once its start is on record. An error with the code `AttemptLost` says
   * that nobody knows how the attempt ended, so that it counts as interrupted.
   */
  effect?(call: EffectCall, next: Next<EffectCall, EffectEnding>): Promise<EffectEnding>;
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

export interface InterceptedCall extends InterceptedStep {
  readonly runId: string;
  /** The step's path. */
  readonly path: string;
  /** What this interceptor last recorded for this step, in any attempt or process. */
  readonly note: unknown;
  /** Keeps JSON data with the step, in the place of its last note. Resolves once that would survive a crash. */
  recordNote(note: unknown): Promise<void>;
}

export interface StepCall extends InterceptedCall {
  /** The step as its author wrote it. */
  readonly source: PlaybookStep;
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
}

/** Undefined is `recover`'s answer that nothing took place. */
export type EffectEnding = PlaybookActionResult | undefined;
