import {
  type ActionMetadata,
  CatalystError,
  type Diagnostic,
  DiagnosticsError,
  isCatalystError,
  isDiagnosticsError,
  type JournalEvent,
  type Limits,
  type LoadedPlaybook,
  type PathProtocol,
  type Playbook,
  type PlaybookState,
} from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import type { AnswerOptions, EngineEvent, ExecutionOptions, ExecutionResult, ResumeOptions } from "@catalyst/engine";

export const WORKFLOW = "catalystRun";
export const COMMAND = "command";
export const POLL = "poll";
export const REPORT = "report";
export const JOURNAL = "journal";
/** The key in a workflow's memo that says that its run has a `Shelf`. */
export const HAS_SHELF = "catalystShelf";
export const DEFAULT_QUEUE = "catalyst";

export const workflowIdOf = (runId: string): string => `catalyst-run-${runId}`;

/** Marks a payload that a client reads, which is kept in Temporal for as long as it fits. */
export interface ForClient<T> {
  forClient: T;
}

/** A playbook as data. */
export interface SentPlaybook {
  playbook: Playbook;
  file?: string;
  diagnostics?: Diagnostic[];
}

export type Command = { by: string } & (
  | { type: "run"; loaded: SentPlaybook; inputs: Record<string, unknown>; options: ExecutionOptions }
  | { type: "resume"; options: ResumeOptions }
  | { type: "answer"; options: AnswerOptions }
  | { type: "cancel" }
);

export interface Refusal {
  code: string;
  message: string;
  guidance: string;
  diagnostics?: Diagnostic[];
}

/** `from` is where the command's own events begin. It is absent if a walk that was already going on took it. */
export type Receipt = { refusal: Refusal } | { from?: number };

export interface Progress {
  /** Whether steps can move. */
  active: boolean;
  result: ExecutionResult;
  events: EngineEvent[];
  /** What to ask from next. */
  next: number;
}

/** The first part of a long journal: the names of the blobs that hold it, and the JSON that stands for it. */
export interface Shelf {
  files: string[];
  summary: string;
}

/** A whole journal, for a client that has the blobs. */
export interface SentJournal {
  files: string[];
  events: JournalEvent[];
  /** The folder of the run's logs. */
  logs: string;
}

/** What `status` and `runs` can read with no worker. */
export interface Memo {
  state: PlaybookState;
}

/** What a workflow knows of its workers' machines. */
export interface Workspace {
  root: string;
  platform: string;
  folders: Record<PathProtocol, string>;
  /** Absent in the history of an older worker. */
  home?: string;
  limits: Limits;
  actions: Record<string, Omit<ActionMetadata, "load" | "validate"> & { recovers: boolean }>;
}

export function refusalOf(error: unknown): Refusal {
  if (!isCatalystError(error))
    return { code: "InternalError", message: messageOf(error), guidance: "See the worker's log." };
  return { ...error.toJSON(), diagnostics: isDiagnosticsError(error) ? error.diagnostics : undefined };
}

export function errorOf({ code, message, guidance, diagnostics }: Refusal): CatalystError {
  return diagnostics ? new DiagnosticsError(diagnostics) : new CatalystError(message, code, guidance);
}

/** A playbook fit to enter Temporal's history: it is data, and no secret input has a default. */
export function sendable({ playbook, file }: LoadedPlaybook, diagnostics: Diagnostic[]): SentPlaybook {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new DiagnosticsError(errors);
  if ("execute" in playbook) {
    const message = `The playbook "${playbook.name}" is written as code, which cannot run on Temporal.`;
    throw new CatalystError(
      message,
      "PlaybookNotPortable",
      "Give it `steps` in place of `execute`, or run it locally.",
    );
  }
  if (playbook.envFile?.length) {
    const message = `The playbook "${playbook.name}" reads variables from a file, which would put them in Temporal's history.`;
    throw new CatalystError(
      message,
      "PlaybookNotPortable",
      "Start the workers with those variables, and take out `envFile`.",
    );
  }
  const inputs = playbook.inputs?.map((input) => (input.secret ? { ...input, default: undefined } : input));
  return { playbook: { ...playbook, inputs }, file };
}
