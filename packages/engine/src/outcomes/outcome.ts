import { CatalystError, isCatalystError, type Outcome, type RunError, type StepFailure } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { toData } from "../values/data.js";

/** An outcome as the walker passes it around. `tolerated` is an error that the step's policy let pass. */
export type StepOutcome = Outcome & { skipped?: boolean; tolerated?: StepFailure };
export type Failed = Extract<Outcome, { status: "failed" }>;

export const COMPLETED: Outcome = Object.freeze({ status: "completed" });
export const CANCELLED: Outcome = Object.freeze({ status: "cancelled" });

/** What a step awaits once its run has stopped. It is made anew each time, so that the step can be freed. */
export function never(): Promise<never> {
  return new Promise(() => {});
}

/** The steps that a resume opens again. */
export function originsOf({ step, reopen }: Pick<StepFailure, "step" | "reopen">): string[] {
  return reopen ?? [step];
}

/** One outcome for branches that ran side by side. It depends on their order in the playbook, never on timing. */
export function combine(outcomes: readonly (Outcome | undefined)[]): Outcome {
  const failures = outcomes.filter((outcome) => outcome?.status === "failed");
  const [first] = failures;
  if (first && failures.length > 1) {
    return { status: "failed", error: { ...first.error, reopen: failures.flatMap(({ error }) => originsOf(error)) } };
  }
  if (first) return { status: "failed", error: first.error };
  const withStatus = (status: Outcome["status"]): Outcome | undefined => outcomes.find((one) => one?.status === status);
  return withStatus("returned") ?? withStatus("break") ?? withStatus("cancelled") ?? COMPLETED;
}

/** Anything that was thrown or returned as an error, as a run records it. */
export function failureOf(error: unknown, step: string, fallbackCode = "ActionFailed"): StepFailure {
  if (!isCatalystError(error)) return { code: fallbackCode, message: messageOf(error), guidance: "", step };
  const failure = { code: String(error.code), message: error.message, guidance: error.guidance ?? "", step };
  try {
    return error.metadata ? { ...failure, metadata: toData(error.metadata) as StepFailure["metadata"] } : failure;
  } catch {
    // Details that are not data must not hide the error itself.
    return failure;
  }
}

export function failed(error: unknown, step: string): Failed {
  return { status: "failed", error: failureOf(error, step) };
}

export function timedOut(limit: number): CatalystError {
  const guidance = "Raise its timeout if it needs longer, then resume the run.";
  return new CatalystError(`The step ran past its timeout of ${limit / 1000} s.`, "StepTimeout", guidance);
}

export function runErrorOf({ code, message, guidance, step }: StepFailure): RunError {
  return { code, message, guidance, step: step || null };
}
