import type {
  Answer,
  InputParameter,
  LogEntry,
  OpenWait,
  PlaybookOutline,
  PlaybookState,
  RunError,
  RunStatus,
  Spending,
} from "@catalyst/definition";

/** What the page needs of a project. A method that changes a run gives its id once the run is under way. */
export interface Backend {
  /** No file outside this folder is served. */
  root: string;
  runs(): Promise<PlaybookState[]>;
  report(runId: string, options: { values: boolean }): Promise<Report>;
  /** Quick to get, and different whenever the report would be. */
  version(runId: string): Promise<string>;
  playbooks(): Promise<{ name: string; description?: string; inputs: InputParameter[] }[]>;
  /** What has changed in a folder since a time, as a patch. Undefined where there is no git. */
  diff(cwd: string, since: number): Promise<string | undefined>;
  start(playbook: string, inputs: Record<string, unknown>, autonomous: boolean): Promise<string>;
  answer(runId: string, answer: Answer & { step: string; keep?: boolean }): Promise<string>;
  resume(runId: string, how: { retry?: string; skip?: string; keep?: boolean }): Promise<string>;
  cancel(runId: string): Promise<string>;
}

/** The parts of the engine's report that the page shows. */
export interface Report {
  runId: string;
  playbookName: string;
  status: RunStatus;
  cwd?: string;
  inputs: Record<string, unknown>;
  outputs: Record<string, unknown>;
  error: RunError | null;
  startTime: number;
  endTime?: number;
  spending?: Spending;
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
  startTime: number;
  endTime?: number;
  caller?: string;
  outline?: PlaybookOutline;
  config?: unknown;
  value?: unknown;
  error?: RunError;
  attempts: { startTime: number; logFile?: string; error?: RunError }[];
  logs: LogEntry[];
  answers: (Answer & { at: number })[];
  spending?: Spending;
}
