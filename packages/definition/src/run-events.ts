import type { LogEntry, Spending } from "./action.js";
import type { Diagnostic } from "./diagnostic.js";
import type { OutputStream } from "./process.js";
import type { RunError, StepPlace } from "./state.js";
import type { Answer, OpenWait } from "./wait.js";

export type StepStatus = "running" | "waiting" | "interrupted" | "completed" | "failed" | "skipped" | "cancelled";

export type EngineEvent =
  | { type: "run-start"; runId: string; playbook: string; resumed: boolean }
  | {
      type: "step-start";
      step: string;
      action: string;
      effect: boolean;
      quiet?: boolean;
      name?: string;
      summary?: string;
      label?: string;
      items?: string[];
    }
  | {
      type: "step-end";
      step: string;
      action: string;
      status: StepStatus;
      milliseconds: number;
      error?: RunError;
      place?: StepPlace;
    }
  | { type: "round"; step: string; index: number; count?: number; label?: string }
  | { type: "output"; step: string; stream: OutputStream; text: string }
  | { type: "display"; step: string; message: string }
  | { type: "log"; entry: LogEntry }
  | { type: "retry"; step: string; attempt: number; delay: number; error: RunError }
  | { type: "wait"; wait: OpenWait }
  /** An autonomous run has answered a wait by itself. */
  | { type: "answered"; wait: OpenWait; answer: Answer }
  | { type: "spend"; step: string; spending: Spending }
  /** @deprecated No run gives this event. */
  | { type: "undecided"; step: string; by: "when" | "condition" | "list" | "until" | "config" }
  /** With `runId`, it says why a run that has been handed over cannot go on yet. With `lock`, a step waits for one. */
  | { type: "warning"; message: string; step?: string; runId?: string; lock?: boolean }
  | { type: "diagnostic"; diagnostic: Diagnostic };
