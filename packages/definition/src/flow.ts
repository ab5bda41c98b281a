import type { Answer, WaitRequest } from "./wait.js";

/** An action that only decides what runs next. It does no I/O: given the same outcomes, it makes the same calls. */
export interface PlaybookFlow<TConfig = unknown> {
  run(config: TConfig, flow: FlowContext): Promise<Outcome>;
}

/** Nested steps, ready for `FlowContext.run`. */
export interface StepBlock {
  readonly length: number;
}

/** An error as a run records it. */
export interface StepFailure {
  code: string;
  message: string;
  guidance: string;
  /** The path of the step where it began. */
  step: string;
  metadata?: Record<string, unknown>;
  /** The failed step's value, such as a command's output. */
  value?: unknown;
  /** The paths of the steps that a resume opens again, where that is not just `step`. */
  reopen?: string[];
}

/** How a step or a block ended. A flow passes on any outcome that it does not handle. */
export type Outcome =
  | { status: "completed"; value?: unknown; executed?: number }
  | { status: "failed"; error: StepFailure; value?: unknown; executed?: number }
  | { status: "returned"; value?: unknown }
  | { status: "break"; error: StepFailure }
  | { status: "cancelled" };

export interface BlockOptions {
  /** Variables that only this block sees. */
  variables?: Record<string, unknown>;
  /** Keeps the block's writes to itself. */
  isolated?: boolean;
  /** It is one round of a loop: `Break` leaves it, and once finished it stays finished through any edit. */
  round?: boolean;
  /** It is a `catch` or `finally`, run after this outcome. */
  after?: Outcome;
  /** It runs to its end even when the flow is being cancelled. */
  always?: boolean;
  /** Steps without `dependsOn` all start at once. */
  parallel?: boolean;
  /** The first failure stops the steps that are still running. */
  failFast?: boolean;
  /** Whether the outcome must carry the value of the block's last step. */
  keepValue?: boolean;
}

export interface FlowContext {
  /** This step's path. */
  readonly step: string;
  /** Whether anything can read this step's value. A flow may leave out a large one that nothing reads. */
  readonly valueWanted: boolean;
  /** Runs a block under `key`, which is unique within this step. The key `""` adds nothing to its steps' paths. */
  run(key: string, block: StepBlock, options?: BlockOptions): Promise<Outcome>;
  /** Runs `count` isolated rounds of a block, keyed by index, `limit` at a time. A round that waits holds no place. */
  runEach(
    block: StepBlock,
    options: { count: number; limit: number; failFast?: boolean; keepValue?: boolean },
    variables: (index: number) => Record<string, unknown>,
  ): Promise<Outcome[]>;
  /** Runs another playbook, which sees only its inputs. */
  runPlaybook(reference: string, inputs: Record<string, unknown>): Promise<Outcome>;
  /** The outcome of a flow that fails by itself. */
  fail(error: { code: string; message: string; guidance?: string; metadata?: Record<string, unknown> }): Outcome;
  set(name: string, value: unknown): void;
  /** Evaluates a `deferred` property now, and records the result under `key`. */
  test(key: string, condition: unknown, variables?: Record<string, unknown>): boolean;
  /** The time at which this step began, in milliseconds since 1970. */
  startedAt(): number;
  /** Waits, for days if need be. A step has one wait. Gives `due` when `until` passes. */
  wait(request: WaitRequest): Promise<Answer | "due" | "cancelled">;
  /** Reports something that does not fail the step. */
  warn(message: string): void;
}
