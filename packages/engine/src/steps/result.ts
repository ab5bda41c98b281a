import type { Outcome, PlaybookActionResult } from "@catalyst/definition";
import type { Attempt } from "../invoke/attempt.js";
import { portablePath } from "../invoke/invocation.js";
import { keptOf } from "../invoke/kept.js";
import { traceOf } from "../journal/references.js";
import type { StepRecord } from "../journal/step-record.js";
import type { Task } from "../run/frame.js";
import { untraced } from "../values/scope.js";

export function recordResult(
  task: Task,
  attempt: Attempt,
  result: PlaybookActionResult,
  made: { config: unknown; idempotent: boolean },
): Outcome {
  const { record, frame, path, scope } = task;
  const { run } = frame;
  const { codec } = run;
  const { trace } = frame;
  const { logs } = attempt.lent;
  const { value: returned, error } = keptOf(attempt, result);
  let left = { value: returned, writes: Object.fromEntries(attempt.lent.writes) };
  if (frame.secret && !error) {
    const { name, action } = task.step.source;
    const [config, cwd] = [made.config, portablePath(run, frame.cwd)].map((one) => codec.encode(one, trace));
    // What the run's files give is read again, and so stays out of the journal.
    const own = Object.entries(frame.env.values).filter(
      ([key, text]) => frame.env.authored.has(key) && text !== undefined,
    );
    const env = own.length > 0 ? codec.encodeFields(Object.fromEntries(own), trace) : undefined;
    const [{ interactive }, { idempotent }] = [frame, made];
    const source = { from: "step", path, name, action, config, cwd, env, interactive, idempotent } as const;
    left = run.secrets.fromStep(`step:${run.history.count}`, source, left);
  } else if (frame.secret) left.writes = {};
  const value = untraced(left.value);
  const stored = codec.encode(left.value, trace);
  const writes = new Map(Object.entries(codec.holdEach(left.writes, () => trace)));
  // Its gates and its error may quote what it gave.
  codec.remember(value, stored);
  if (stored !== value) traceOf(stored, trace);
  if (error) error.value = value;

  const lost = error && (/(Timeout|NetworkError)$/.test(error.code) || error.metadata?.outcomeUnknown === true);
  run.record(
    {
      type: "result",
      path,
      value: value === null ? undefined : stored,
      error: error && codec.encodeFailure({ ...error, value: undefined }, trace),
      writes: codec.encodeWrites(writes),
      logs: logs.length > 0 ? logs.map((entry) => codec.encodeFields(entry, trace)) : undefined,
      message: value === false && !frame.secret ? codec.encode(result.message, trace) : undefined,
      doubt: lost || undefined,
    },
    record,
  );
  scope.merge(writes);
  return error ? { status: "failed", error, value } : { status: "completed", value };
}

export function fromJournal({ frame, scope }: Task, result: NonNullable<StepRecord["result"]>): Outcome {
  const { codec } = frame.run;
  const value = untraced(codec.decodeHeld(result.value)) ?? null;
  scope.merge(codec.decodeWrites(result.writes));
  traceOf([result.value, result.error, result.message], frame.trace);
  return result.error
    ? { status: "failed", error: { ...codec.decodeFailure(result.error), value }, value }
    : { status: "completed", value };
}
