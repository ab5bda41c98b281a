import type {
  ActionRegistry,
  Address,
  Answer,
  Host,
  Interceptor,
  LoadedPlaybook,
  LogEntry,
  OpenWait,
  Pinpoint,
  Playbook,
  PlaybookLoader,
  PlaybookOutline,
  RunError,
  RunStatus,
  SourceSpan,
  Templates,
} from "@catalyst/definition";

/** A project, as tests need it. `createWorkbench` in `@catalyst/cli` makes one. */
export interface Workbench {
  host: Host;
  loader: PlaybookLoader;
  /** Every action but the engine's own, which touch nothing. */
  actions: ActionRegistry;
  /** @internal */
  templates: Templates;
  /** @internal A host for the same project, with this environment alone. */
  createHost(env: Record<string, string | undefined>): Host;
  /** @internal An engine that keeps its runs in memory. */
  createEngine(parts: {
    host: Host;
    loader: PlaybookLoader;
    actions: ActionRegistry;
    templates?: Templates;
    interceptors?: Interceptor[];
  }): Engine;
  /** @internal */
  parseData(
    text: Uint8Array,
    options: { file: string; bigIntegers?: boolean },
  ): { value: unknown; locate(at: Address, pinpoint?: Pinpoint): SourceSpan | undefined };
}

export interface WalkOptions {
  executionMode?: "manual" | "autonomous";
  cwd?: string;
  signal?: AbortSignal;
  /** The playbook and its secret inputs again, to go on with a run. */
  playbook?: LoadedPlaybook;
  inputs?: Record<string, unknown>;
  onEvent?(event: { type: string; step?: string; wait?: OpenWait }): void;
}

export interface Engine {
  readonly actions: ActionRegistry;
  run(playbook: LoadedPlaybook, inputs: Record<string, unknown>, options: WalkOptions): Promise<{ runId: string }>;
  resume(runId: string, options: WalkOptions): Promise<unknown>;
  answer(runId: string, options: WalkOptions & Answer & { step: string }): Promise<unknown>;
  report(runId: string): Promise<Report>;
  outline(playbook: LoadedPlaybook | string): Promise<PlaybookOutline>;
}

/** The parts of the engine's report that tests read. */
export interface Report {
  runId: string;
  status: RunStatus;
  inputs: Record<string, unknown>;
  outputs: Record<string, unknown>;
  error: RunError | null;
  playbook?: Playbook;
  outline?: PlaybookOutline;
  waits: OpenWait[];
  steps: ReportedStep[];
}

export interface ReportedStep {
  path: string;
  site: string;
  action: string;
  name?: string;
  effect: boolean;
  status: string;
  caller?: string;
  outline?: PlaybookOutline;
  config?: unknown;
  value?: unknown;
  writes?: Record<string, unknown>;
  error?: RunError;
  attempts: unknown[];
  logs: LogEntry[];
  answers: Answer[];
}
