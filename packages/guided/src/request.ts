import type { Diagnostic } from "@catalyst/definition";
import type { GateResult } from "./gates/check.js";
import type { StepStatus } from "./state/state.js";

export type GuideCommand =
  | "status"
  | "dry-run"
  | "next"
  | "resume"
  | "ready"
  | "step"
  | "validate"
  | "complete"
  | "fail"
  | "block"
  | "skip"
  | "auto";

export interface GuideRequest {
  /** A path, or the name of a file in `.claude/playbooks/`. */
  playbook: string;
  command: GuideCommand;
  /** The step that the command is about. */
  step?: string;
  runDir?: string;
  runId?: string;
  variables?: Record<string, unknown>;
  /** Starts over first, and keeps a backup of the state. */
  reset?: boolean;
  /** Takes an edit to the playbook that removes a gate. */
  keep?: boolean;
  /** With `ready`: marks the steps as running. */
  claim?: boolean;
  maxParallel?: number;
  evidence?: string;
  note?: string;
  /** A person has agreed to a `skip`. */
  byPerson?: boolean;
}

export interface GuideReport {
  runId: string | null;
  status: string;
  steps: Record<string, StepStatus>;
  /** The steps that can start. After `ready`, those that it offers or has claimed. */
  ready: string[];
  /** The first step that was just handed out. */
  step: string | null;
  prompt: string | null;
  runDir: string | null;
  gates?: GateResult[];
}

export interface GuideResult {
  report: GuideReport;
  /** The same, for a person or an agent to read. */
  text: string;
  /** The gates of the step in question did not pass. */
  refused: boolean;
  /** What became of edits to the state file. */
  notices: string[];
  warnings: Diagnostic[];
}
