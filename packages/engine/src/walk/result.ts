import type { Outcome, PlaybookActionResult, StepFailure } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import type { StepRecord } from "../journal/step-record.js";
import { toData, withinLimit } from "../values/data.js";
import type { Attempt } from "./attempt.js";
import type { Task } from "./frame.js";
import { failureOf } from "./outcome.js";

/** What an action returned, as data within the limit. A secret step that failed keeps only its code and its numbers. */
export function keptOf(
  result: PlaybookActionResult,
  { path, secret, limit }: { path: string; secret?: boolean; limit: number },
): { value: unknown; error?: StepFailure } {
  let error = result.error ? failureOf(result.error, path, result.code) : undefined;
  let value: unknown = null;
  try {
    value = withinLimit(toData(result.value) ?? null, limit, path);
  } catch (notData) {
    error ??= failureOf(notData, path);
  }
  if (!secret || !error) return { value, error };
  return {
    value: isRecord(value)
      ? Object.fromEntries(Object.entries(value).filter(([, field]) => typeof field === "number"))
      : null,
    error: {
      code: error.code,
      message: "A secret step failed, and its output is hidden.",
      guidance: "To see why, run it without `secret: true`.",
      step: path,
    },
  };
}

export function recordResult(
  task: Task,
  attempt: Attempt,
  result: PlaybookActionResult,
  made: { config: unknown; idempotent: boolean },
): Outcome {
  const { record, frame, path, scope } = task;
  const { run } = frame;
  const { codec } = run;
  const { value, error } = keptOf(result, { path, secret: frame.secret, limit: run.parts.limits.valueBytes });
  if (frame.secret && !error) run.secrets.fromStep(task, { value, writes: Object.fromEntries(attempt.writes) }, made);
  if (error) error.value = value;

  const lost = error && (/(Timeout|NetworkError)$/.test(error.code) || error.metadata?.outcomeUnknown === true);
  run.record(
    {
      type: "result",
      path,
      value: value === null ? undefined : codec.encode(value),
      error: error && codec.encodeFailure({ ...error, value: undefined }),
      writes: codec.encodeWrites(attempt.writes),
      logs: attempt.logs.length > 0 ? attempt.logs.map((entry) => codec.encodeFields(entry)) : undefined,
      message: value === false && !frame.secret ? codec.encode(result.message) : undefined,
      doubt: lost || undefined,
    },
    record,
  );
  scope.merge(attempt.writes);
  return error ? { status: "failed", error, value } : { status: "completed", value };
}

export function fromJournal({ frame, scope }: Task, result: NonNullable<StepRecord["result"]>): Outcome {
  const { codec } = frame.run;
  const value = codec.decode(result.value) ?? null;
  for (const [name, written] of result.writes ?? []) scope.set(name, codec.decode(written));
  return result.error
    ? { status: "failed", error: { ...codec.decodeFailure(result.error), value }, value }
    : { status: "completed", value };
}
