import { join } from "node:path";
import { isRecord } from "@catalyst/definition/kit";
import { readJson, writeJson } from "../files.js";
import { overallStatus, pendingStep, type RunState, STATUSES, type StepState } from "./state.js";

export const STATE_FILE = "playbook_state.json";

/** What a state file says. Another tool or an agent may have written it. */
export interface StateFile extends Partial<Pick<RunState, "runId" | "file" | "startedAt">> {
  name?: string;
  completed: boolean;
  steps: Map<string, StepState>;
  rest: Pick<RunState, "variables" | "current" | "errors">;
  /** The journal that it was derived from, and how many notes that had. */
  journal?: string;
  revision?: number;
}

export function writeStateFile(directory: string, run: RunState, journal: string, revision: number): void {
  writeJson(join(directory, STATE_FILE), {
    run_id: run.runId,
    playbook_name: run.playbook.name,
    playbook_file: run.file,
    current_step: run.current,
    overall_status: overallStatus(run),
    started_at: run.startedAt,
    updated_at: run.updatedAt,
    completed_at: run.completedAt,
    variables: run.variables,
    errors: run.errors,
    steps: run.steps,
    summary: run.summary,
    derived_from: { journal, revision },
  });
}

/** Undefined for a file that is missing or damaged. */
export function readStateFile(directory: string): StateFile | undefined {
  const state = readJson(join(directory, STATE_FILE));
  if (!isRecord(state) || !isRecord(state.steps)) return undefined;
  const source = isRecord(state.derived_from) ? state.derived_from : {};
  return {
    runId: text(state.run_id),
    file: text(state.playbook_file),
    name: text(state.playbook_name),
    startedAt: text(state.started_at),
    completed: state.overall_status === "completed",
    steps: new Map(Object.entries(state.steps).map(([id, step]) => [id, stepFrom(step)])),
    rest: {
      variables: isRecord(state.variables) ? state.variables : {},
      current: text(state.current_step) ?? null,
      errors: list(state.errors),
    },
    journal: text(source.journal),
    revision: typeof source.revision === "number" ? source.revision : undefined,
  };
}

function stepFrom(step: unknown): StepState {
  if (!isRecord(step)) return pendingStep();
  return {
    status: STATUSES.find((status) => status === text(step.status)?.toLowerCase()) ?? "pending",
    started_at: text(step.started_at) ?? null,
    completed_at: text(step.completed_at) ?? null,
    outputs: list(step.outputs),
    evidence: list(step.evidence),
    notes: list(step.notes),
  };
}

function text(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

function list<T>(value: unknown): T[] {
  return Array.isArray(value) ? value : [];
}
