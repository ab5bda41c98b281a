import {
  type Answer,
  CatalystError,
  isRecord,
  messageOf,
  type Outcome,
  type PlaybookAction,
  type PlaybookActionResult,
  type StepFailure,
  type WaitRequest,
} from "@catalyst/definition";
import type { StepRecord } from "../journal/step-record.js";
import { isGate } from "../plan/plan.js";
import { LOST, remoteAction } from "../remote/dispatch.js";
import { toData, withinLimit } from "../values/data.js";
import { announceStart } from "./announce.js";
import { Attempt } from "./attempt.js";
import { budgetWait } from "./budget.js";
import { evaluateConfig, timeoutOf } from "./config.js";
import { identityOf, type Task } from "./frame.js";
import { CANCELLED, failureOf, never } from "./outcome.js";

/** Brings an effect to a result, without ever repeating an attempt that may have taken place. */
export async function runEffect(task: Task): Promise<Outcome> {
  const { step, record, frame, path } = task;
  const { run } = frame;
  const idempotent =
    step.source.idempotent ?? (isGate(step) || step.action?.idempotent === true || step.action?.readOnly === true);
  if (step.action?.agent) task.attempts = attemptsOf(task);

  for (;;) {
    if (record.result) return fromJournal(task, record.result);
    if (frame.stop.reason) return CANCELLED;

    if (record.waits?.has("unknown")) {
      const answer = await run.waits.end(task, "unknown");
      if (typeof answer !== "object") return CANCELLED;
      run.record(
        { type: "settle", path, how: answer.choices?.[0] === "skip" ? "skip" : "retry", by: answer.by },
        record,
      );
      continue;
    }
    const end = record.waits?.has("effect") ? await run.waits.end(task, "effect") : undefined;
    if (end === "cancelled") return CANCELLED;
    if (record.waits?.has("budget") && (await run.waits.end(task, "budget")) === "cancelled") return CANCELLED;

    const action = remoteAction(task) ?? (await ready(task));
    const recovers = !idempotent && (record.inFlight || record.doubt) === true && action.recover !== undefined;
    if (!idempotent && record.inFlight && !recovers) {
      run.waits.open(task, "unknown", unknownOutcome(task, "It was interrupted"));
      continue;
    }

    frame.watch?.count(1, 0);
    if (frame.watch) await frame.watch.beforeWork();
    const queued = run.slots.take();
    if (queued) await queued;
    try {
      if (run.frozen) await never();
      if (frame.stop.reason) return CANCELLED;
      const overBudget = step.action?.agent ? budgetWait(frame) : undefined;
      if (overBudget) run.waits.open(task, "budget", overBudget);
      else {
        const outcome = await perform(task, action, { idempotent, recovers, answer: end === "due" ? undefined : end });
        if (outcome) return outcome;
      }
    } finally {
      run.slots.release();
      frame.watch?.count(-1, 0);
    }
  }
}

/** One attempt, from its start on disk to its result. Gives nothing if it was lost, or the step has to wait. */
async function perform(
  task: Task,
  action: PlaybookAction,
  { idempotent, recovers, answer }: { idempotent: boolean; recovers: boolean; answer?: Answer },
): Promise<Outcome | undefined> {
  const { step, record, frame } = task;
  const { run } = frame;
  const { codec } = run;
  // `recover` asks about the attempt that was made, even if the step has been edited since.
  const earlier = recovers ? codec.decode(record.start?.config) : undefined;
  const config = evaluateConfig(task);
  const timeout = timeoutOf(task);
  const attempt = new Attempt(task, answer);
  task.log = attempt.log;
  const effect = step.action?.readOnly ? "read" : "write";

  const late = action.beginsOnDescriptor === true && !recovers;
  const start = (made: unknown): Promise<void> => {
    run.record({ type: "start", ...identityOf(task), config: codec.encode(made), effect, log: attempt.log }, record);
    attempt.syncsAtSpawn = late && !idempotent;
    return late ? Promise.resolve() : run.writer.flush(!idempotent);
  };
  announceStart(task, true);
  await run.during(start(earlier ?? task.config));

  const release = run.hold();
  let doubt: unknown;
  const ending = await attempt.run(timeout, async (context) => {
    if (recovers) {
      const recovered = await action.recover?.(toData(earlier ?? config), context).catch((error: unknown) => {
        doubt = error ?? "recover failed";
        return {};
      });
      if (recovered) return recovered;
      if (earlier !== undefined) await start(task.config);
    }
    return action.execute(toData(config), context);
  });

  try {
    if (ending === "aborted") return CANCELLED;
    if (ending === LOST) return undefined;
    if (doubt !== undefined) {
      run.waits.open(task, "unknown", unknownOutcome(task, `It could not be looked up (${messageOf(doubt)})`));
      return undefined;
    }
    if (ending.wait && !ending.error) {
      run.waits.open(task, "effect", toData(ending.wait) as WaitRequest, { logs: attempt.logs });
      return undefined;
    }
    return recordResult(task, attempt, ending, { config, idempotent });
  } finally {
    attempt.close();
    release();
    if (run.frozen) await never();
  }
}

function recordResult(
  task: Task,
  attempt: Attempt,
  result: PlaybookActionResult,
  made: { config: unknown; idempotent: boolean },
): Outcome {
  const { record, frame, path, scope } = task;
  const { run } = frame;
  const { codec } = run;
  let error: StepFailure | undefined = result.error ? failureOf(result.error, path, result.code) : undefined;
  let value: unknown = null;
  try {
    value = withinLimit(toData(result.value) ?? null, run.parts.limits.valueBytes, path);
  } catch (notData) {
    error ??= failureOf(notData, path);
  }
  if (frame.secret && error) {
    value = isRecord(value)
      ? Object.fromEntries(Object.entries(value).filter(([, field]) => typeof field === "number"))
      : null;
    error = {
      code: error.code,
      message: "A secret step failed, and its output is hidden.",
      guidance: "To see why, run it without `secret: true`.",
      step: path,
    };
  } else if (frame.secret) {
    run.secrets.fromStep(task, { value, writes: Object.fromEntries(attempt.writes) }, made);
  }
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

function fromJournal({ frame, scope }: Task, result: NonNullable<StepRecord["result"]>): Outcome {
  const { codec } = frame.run;
  const value = codec.decode(result.value) ?? null;
  for (const [name, written] of result.writes ?? []) scope.set(name, codec.decode(written));
  return result.error
    ? { status: "failed", error: { ...codec.decodeFailure(result.error), value }, value }
    : { status: "completed", value };
}

/** Loads the step's action, and checks what it needs of the machine. */
async function ready({ step, frame: { run } }: Task): Promise<PlaybookAction> {
  const { catalog, dependencies } = run.parts;
  const name = step.source.action;
  if (!run.ready.has(name)) {
    const [missing] = await run.during(dependencies.missing(step.action?.dependencies));
    if (missing) throw new CatalystError(missing, "MissingDependency", "Provide it, then resume the run.");
    run.ready.add(name);
  }
  return (catalog.loaded(name) ?? (await run.during(catalog.load(name)))) as PlaybookAction;
}

function attemptsOf({ step, frame: { run }, scope }: Task): number | undefined {
  const attempts = isRecord(step.config)
    ? run.parts.evaluator.value(step.config.attempts, { variables: scope })
    : undefined;
  return attempts == null ? undefined : Number(attempts);
}

function unknownOutcome({ path }: Task, why: string): WaitRequest {
  return {
    kind: "outcome-unknown",
    message: `The step "${path}" may or may not have taken place. ${why}.`,
    options: [
      { key: "retry", label: "&Retry", description: "Run it again" },
      { key: "skip", label: "&Skip", description: "Count it as done" },
    ],
  };
}
