import type { Answer, Diagnostic, ExecutionOptions, ExecutionResult, Runs } from "@catalyst/definition";

export interface WalkOptions {
  signal: AbortSignal;
  onEvent(event: { type: string; runId?: string }): void;
}

export interface GuideCall {
  playbook: string;
  command: "status" | "dry-run" | "next" | "resume" | "ready" | "complete" | "fail" | "block" | "skip";
  step?: string;
  runDir?: string;
  runId?: string;
  variables?: Record<string, unknown>;
  claim?: boolean;
  maxParallel?: number;
  evidence?: string;
  note?: string;
}

/** What the server is lent. Whatever one of these throws is shown to the client as the tool's error. */
export interface McpServices {
  /** The part of `Runs` that the server calls. Without `cancel` there is no such tool, and without `report` no `rerun`. */
  engine: {
    run(
      playbook: string,
      inputs: Record<string, unknown>,
      options: WalkOptions & Pick<ExecutionOptions, "runId" | "rerun">,
    ): Promise<ExecutionResult>;
    resume(runId: string, options: WalkOptions): Promise<ExecutionResult>;
    answer(runId: string, options: WalkOptions & Answer & { step?: string }): Promise<ExecutionResult>;
    cancel?(runId: string, options: WalkOptions): Promise<ExecutionResult>;
    status(runId: string): Promise<ExecutionResult>;
    report?: Runs["report"];
  };
  list(): Promise<object>;
  validate(playbook: string): Promise<Diagnostic[]>;
  logs(runId: string, step?: string): Promise<object>;
  /** Without these there are no such tools. */
  diff?(runId: string, step?: string): Promise<object>;
  receipt?(runId: string): Promise<object>;
  /** `refused` says that the step's gates did not pass. */
  guide(call: GuideCall): Promise<{ report: object; refused: boolean; notices: string[] }>;
}

export interface McpOptions {
  version: string;
  /** Lets the client answer what waits for a person, and cancel runs. */
  allowApprove?: boolean;
  /** Makes a strict validation fail for hints too. */
  strictHints?: boolean;
  /** Stops the server, and interrupts its runs. */
  signal?: AbortSignal;
}
