import { CatalystError, type JournalEvent } from "@catalyst/definition";
import { didYouMean } from "@catalyst/definition/kit";
import { evaluate, type Truth } from "../condition.js";
import type { GuidedPlaybook, GuidedStep, Variables } from "../playbook.js";

export const STATUSES = ["pending", "running", "completed", "skipped", "failed", "blocked"] as const;
export type StepStatus = (typeof STATUSES)[number];

export interface StepState {
  status: StepStatus;
  started_at: string | null;
  completed_at: string | null;
  outputs: string[];
  evidence: string[];
  notes: { at: string; note: string }[];
  /** The run in which our own agent does it. */
  agent_run?: string;
}

export interface RunState {
  runId: string;
  /** The playbook's file and the run directory, from the project's folder where they are inside it. */
  file: string;
  directory: string;
  playbook: GuidedPlaybook;
  /** A hash of the file's text. While it holds, the file need not be parsed again. */
  digest: string;
  variables: Record<string, unknown>;
  steps: Record<string, StepState>;
  current: string | null;
  errors: unknown[];
  startedAt: string;
  updatedAt: string;
  completedAt: string | null;
  summary?: Record<string, number>;
}

/** What happened in a guided run. Each is an event of the journal, and a line of `events.jsonl`. */
export interface Note {
  type: string;
  data: {
    step_id?: string;
    note?: string;
    outputs?: string[];
    agent_run?: string;
    variables?: Record<string, unknown>;
    summary?: Record<string, number>;
    [more: string]: unknown;
  };
  /** The state that the journal begins with, or the playbook's new text. */
  state?: Partial<RunState>;
}

/** The engine keeps events of this type, and does not read them. */
export interface NoteEvent extends JournalEvent {
  type: "note";
  note: Note;
}

const LEADS_TO = new Map<string, StepStatus>([
  ["step_started", "running"],
  ["step_jumped", "running"],
  ["step_completed", "completed"],
  ["step_skipped", "skipped"],
  ["step_failed", "failed"],
  ["step_blocked", "blocked"],
]);

export function isNote(event: JournalEvent): event is NoteEvent {
  return event.type === "note";
}

export function pendingStep(): StepState {
  return { status: "pending", started_at: null, completed_at: null, outputs: [], evidence: [], notes: [] };
}

/** Undefined where the notes do not begin with a state. */
export function replay(notes: NoteEvent[]): RunState | undefined {
  if (!notes[0]?.note.state) return undefined;
  const run = {} as RunState;
  for (const event of notes) apply(run, event);
  return run;
}

export function apply(run: RunState, { at: time, note: { type, data, state } }: NoteEvent): void {
  const at = new Date(time).toISOString();
  Object.assign(run, state && structuredClone(state), { updatedAt: at });
  if (type === "variables_set") run.variables = { ...run.variables, ...data.variables };
  if (type === "playbook_completed") {
    run.completedAt = at;
    run.summary = data.summary;
  }
  const { step_id: id, note } = data;
  if (id === undefined) return;
  const step = stateOf(run, id);
  if (note) step.notes.push({ at, note });
  if (type === "evidence_given") step.evidence.push(String(data.evidence));

  const status = LEADS_TO.get(type);
  if (!status) return;
  if (status === "running") startStep(run, id, at, data.agent_run);
  else stopStep(run, id, status, at);
  step.outputs = data.outputs ?? step.outputs;
  if (status === "failed" || status === "blocked")
    run.errors.push({ at, step_id: id, type: status, message: note ?? "" });
}

function startStep(run: RunState, id: string, at: string, agentRun: string | undefined): void {
  const step = stateOf(run, id);
  step.status = "running";
  step.started_at = at;
  step.completed_at = null;
  step.agent_run = agentRun;
  // Evidence was for the work as it stood.
  step.evidence = [];
  run.current = id;
  run.completedAt = null;
  run.summary = undefined;
}

function stopStep(run: RunState, id: string, status: StepStatus, at: string): void {
  const step = stateOf(run, id);
  step.status = status;
  step.started_at ??= at;
  step.completed_at = status === "blocked" ? null : at;
  if (run.current === id) run.current = withStatus(run, "running").at(-1)?.id ?? id;
}

export function stateOf(run: RunState, id: string): StepState {
  return run.steps[id] as StepState;
}

export function stepOf({ playbook: { steps } }: RunState, id: string): GuidedStep {
  const step = steps.find((one) => one.id === id);
  if (step) return step;
  const ids = steps.map((one) => one.id);
  throw new CatalystError(
    `There is no step "${id}".`,
    "UnknownStep",
    didYouMean(id, ids, `The steps are ${ids.join(", ")}.`),
  );
}

export function withStatus(run: RunState, ...statuses: StepStatus[]): GuidedStep[] {
  return run.playbook.steps.filter(({ id }) => statuses.includes(stateOf(run, id).status));
}

export function isFinished(run: RunState, id: string): boolean {
  return ["completed", "skipped"].includes(stateOf(run, id).status);
}

export function unfinishedBefore(run: RunState, step: GuidedStep): string[] {
  return step.depends_on.filter((id) => !isFinished(run, id));
}

/** `directory` is how `{run_dir}` is to be spelled. */
export function variablesOf(run: RunState, directory: string): Variables {
  return { ...run.variables, run_id: run.runId, run_dir: directory };
}

export function conditionOf(run: RunState, { condition }: GuidedStep): Truth {
  return condition === undefined || evaluate(condition, variablesOf(run, run.directory));
}

export function readySteps(run: RunState): GuidedStep[] {
  const blockedToo = /^true$/i.test(String(run.variables.allow_blocked));
  return withStatus(run, "pending", blockedToo ? "blocked" : "pending").filter(
    (step) => unfinishedBefore(run, step).length === 0 && conditionOf(run, step) !== false,
  );
}

/** A run is `failed` or `blocked` only once nothing else can move. */
export function overallStatus(run: RunState): "running" | "completed" | "failed" | "blocked" {
  if (run.completedAt) return "completed";
  if (withStatus(run, "running").length + readySteps(run).length > 0) return "running";
  return (["failed", "blocked"] as const).find((status) => withStatus(run, status).length > 0) ?? "running";
}
