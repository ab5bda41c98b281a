import { ErrorAction, type StepFailure, type WaitRequest } from "@catalyst/definition";
import type { Logged, Stored } from "../journal/events.js";
import { traceOf } from "../journal/references.js";
import { CANCELLED, type Failed, originsOf, type StepOutcome } from "../outcomes/outcome.js";
import { GATES } from "../plan/plan.js";
import { delayBefore, ruleFor } from "../plan/policy.js";
import type { Task } from "../run/frame.js";
import { planReopening } from "../run/reopen.js";
import { begin } from "./announce.js";

const DEFAULT_ATTEMPTS = 3;

/** Applies the step's error policy. */
export async function afterFailure(task: Task, outcome: Failed): Promise<StepOutcome | "again"> {
  const { step, record, path, frame } = task;
  const { run } = frame;
  const { error } = outcome;
  const rule = ruleFor(step.source.errorPolicy, error.code);
  const repair =
    step.action?.agent &&
    (error.code === "GateFailed" || error.metadata?.repairable === true) &&
    (record.repairs ?? 0) + 1 < (task.attempts ?? DEFAULT_ATTEMPTS);

  // A step that a person has counted as done is not made again, whatever its gates say.
  if (!frame.stop.reason && !record.skipped && (repair || (record.retries ?? 0) < (rule.retryCount ?? 0))) {
    const before = (repair ? record.repairs : record.retries) ?? 0;
    const delay = repair ? 0 : delayBefore(before, rule, run.parts.host.random());
    const until = delay > 0 ? run.parts.host.now() + delay : undefined;
    run.record(
      {
        type: "retry",
        path,
        error: run.codec.encodeFailure(error, frame.trace),
        until,
        repair: repair || undefined,
        keep: doubtsWithin(task),
      },
      record,
    );
    run.emit({ type: "retry", step: path, attempt: before + 2, delay, error: run.shownError(error, frame.trace) });
    await run.yieldToEventLoop();
    return "again";
  }

  switch (rule.action) {
    case ErrorAction.Break:
      return frame.inLoop ? { ...outcome, status: "break" } : outcome;
    case ErrorAction.Suspend:
    case ErrorAction.Inquire:
      begin(task);
      if (!record.waits?.has("policy")) {
        run.waits.open(task, "policy", rule.action === ErrorAction.Suspend ? suspension(error) : inquiry(error), {
          error,
        });
      }
      return awaitDecision(task, outcome);
    case ErrorAction.Stop:
      return outcome;
    default:
      if (rule.action === ErrorAction.Continue) run.warn(`${error.code}: ${error.message}`, path, frame.trace);
      return { status: "completed", value: outcome.value ?? null, tolerated: error };
  }
}

/** Sits out what the journal says must come before the next attempt. Gives an outcome if there is to be none. */
export async function beforeAttempt(task: Task): Promise<StepOutcome | "again" | undefined> {
  const { record, frame } = task;
  const error = record.waits?.get("policy")?.error;
  // A failed effect or a failed child replays by itself. A flow's own failure would be worked out anew, and may differ.
  if (error && error.step === task.path && !record.result && !record.children) {
    traceOf(error, frame.trace);
    return awaitDecision(task, { status: "failed", error: frame.run.codec.decodeFailure(error) });
  }
  if (record.retryAt === undefined || record.start) return undefined;
  const message = `Trying again at ${new Date(record.retryAt).toISOString()}.`;
  const end = await frame.run.waits.for(task, "delay", { kind: "timer", message, until: record.retryAt });
  // The clean-up of a cancelled run does not sit out a long delay: it tries again at once.
  return end === "cancelled" && frame.stop.reason ? CANCELLED : undefined;
}

/** The log entry for an error that was let pass. */
export function noteOf({ step, frame }: Task, { code, message }: StepFailure): Stored {
  if (ruleFor(step.source.errorPolicy, code).action === ErrorAction.Ignore) return undefined;
  const entry: Logged = { level: "error", source: "Playbook", action: step.source.action, message, data: { code } };
  return [frame.run.codec.encodeFields(entry, frame.trace)];
}

/** The steps of a flow that may have taken place. Its next attempt must settle each, and not simply make it again. */
export function doubtsWithin({ record }: Task): string[] | undefined {
  const within = [...record.subtree(({ finished, key }) => !finished && key !== GATES)];
  const paths = within.flatMap((inner) => (inner !== record && inner.inDoubt && !inner.finished ? inner.path : []));
  return paths.length > 0 ? paths : undefined;
}

/** A suspended step never gets an answer: `resume` opens it again before the walk. */
async function awaitDecision(task: Task, outcome: Failed): Promise<StepOutcome | "again"> {
  const { run } = task.frame;
  const answer = await run.waits.end(task, "policy");
  const choice =
    typeof answer === "object" && answer.decision === "approve" ? (answer.choices?.[0] ?? "continue") : "stop";
  if (choice === "continue") return { status: "completed", value: outcome.value ?? null, tolerated: outcome.error };
  if (choice !== "retry") return outcome;
  run.record(planReopening(run, originsOf(outcome.error), task.record).event);
  return "again";
}

function suspension({ code, message }: StepFailure): WaitRequest {
  return { kind: "suspended", message: `${code}: ${message}`, poll: true };
}

function inquiry({ code, message, guidance }: StepFailure): WaitRequest {
  return {
    kind: "inquiry",
    message: `${code}: ${message}`,
    context: guidance || undefined,
    options: [
      { key: "retry", label: "&Retry", description: "Run the step again" },
      { key: "continue", label: "&Continue", description: "Go on without it" },
      { key: "stop", label: "&Stop", description: "Let the step fail" },
    ],
    default: ["continue"],
  };
}
