import type { Outcome, PlaybookActionResult } from "@catalyst/definition";
import type { Attempt } from "../invoke/attempt.js";
import { portablePath } from "../invoke/invocation.js";
import { keptOf } from "../invoke/kept.js";
import type { StepRecord } from "../journal/step-record.js";
import type { Task } from "../run/frame.js";

export function recordResult(
  task: Task,
  attempt: Attempt,
  result: PlaybookActionResult,
  made: { config: unknown; idempotent: boolean },
): Outcome {
  const { record, frame, path, scope } = task;
  const { run } = frame;
  const { codec } = run;
  const { value, error } = keptOf(attempt, result);
  const { writes, logs } = attempt.lent;
  if (frame.secret && !error) {
    const { name, action } = task.step.source;
    const cwd = portablePath(run, frame.cwd);
    run.secrets.fromStep(
      `step:${run.history.count}`,
      { from: "step", path, name, action, config: codec.encode(made.config), cwd, idempotent: made.idempotent },
      { value, writes: Object.fromEntries(writes) },
    );
  }
  if (error) error.value = value;

  const lost = error && (/(Timeout|NetworkError)$/.test(error.code) || error.metadata?.outcomeUnknown === true);
  run.record(
    {
      type: "result",
      path,
      value: value === null ? undefined : codec.encode(value),
      error: error && codec.encodeFailure({ ...error, value: undefined }),
      writes: codec.encodeWrites(writes),
      logs: logs.length > 0 ? logs.map((entry) => codec.encodeFields(entry)) : undefined,
      message: value === false && !frame.secret ? codec.encode(result.message) : undefined,
      doubt: lost || undefined,
    },
    record,
  );
  scope.merge(writes);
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
