import type { Spending } from "./action.js";
import type { Playbook } from "./playbook.js";

export type RunStatus = "running" | "paused" | "completed" | "failed" | "interrupted" | "cancelled";

/** The label of a run that sends a notice. Its value is the run or the playbook that the notice is about. */
export const NOTICE_LABEL = "catalyst.notice";

/** The readable snapshot of a run, `.xe/runs/run-{runId}.json`. The journal is the record; this is derived from it. */
export interface PlaybookState {
  playbookName: string;
  runId: string;
  /** ISO 8601. */
  startTime: string;
  status: RunStatus;
  inputs: Record<string, unknown>;
  variables: Record<string, unknown>;
  completedSteps: string[];
  currentStepName: string;
  /** That step in words for people, where it has failed or waits. */
  currentStep?: StepPlace;
  endTime?: string;
  error?: RunError;
  waiting?: RunWait[];
  /** What whoever began the run noted on it. */
  labels?: Record<string, string>;
  /** What its agents have spent. */
  spending?: Spending;
}

export interface PlaybookContext extends PlaybookState {
  playbook: Playbook;
}

export interface RunError {
  code: string;
  message: string;
  guidance: string;
  /** The path of the step where it began, or null for an error of the run as a whole. */
  step: string | null;
}

/** Where a step is, in words for people. */
export interface StepPlace {
  /** Its label, else its name, else its action and what that was given. */
  label: string;
  file?: string;
  line?: number;
  /** The items of the loops around it, outermost first. */
  items?: string[];
}

/** A step that failed, and that nothing handled. */
export interface RunFailure extends RunError, StepPlace {
  step: string;
  /** The run waits elsewhere, and a resume with `retry` or `skip` takes this step up meanwhile. */
  retryable?: boolean;
}

/** It has a `label` and `items` where they say more than the step's path does. */
export interface RunWait extends Partial<Pick<StepPlace, "label" | "items">> {
  step: string;
  kind: string;
  message: string;
  /** When it ends by itself, in ISO 8601. */
  until?: string;
  /** What `--choice` takes. */
  choices?: string[];
  /** Any resume looks again. */
  poll?: boolean;
  /** Why it asks again, although it was answered. */
  refusal?: Refusal;
}

export type Refusal = Omit<RunError, "step">;
