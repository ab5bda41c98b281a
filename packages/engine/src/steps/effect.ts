import type { Answer, Outcome, WaitRequest } from "@catalyst/definition";
import { isRecord, messageOf } from "@catalyst/definition/kit";
import { loadAction, type Maker, standInFor } from "../invoke/action.js";
import { Attempt } from "../invoke/attempt.js";
import { traceOf } from "../journal/references.js";
import { CANCELLED, never } from "../outcomes/outcome.js";
import { onlyReads } from "../plan/blocks.js";
import { describeStep, isGate, isRepeatable } from "../plan/plan.js";
import { budgetWait } from "../run/budget.js";
import { identityOf, type Task } from "../run/frame.js";
import { toData } from "../values/data.js";
import { announceStart } from "./announce.js";
import { evaluateConfig, timeoutOf } from "./config.js";
import { invocationOf } from "./invocation.js";
import { fromJournal, recordResult } from "./result.js";

/** Brings an effect to a result, without ever repeating an attempt that may have taken place. */
export async function runEffect(task: Task): Promise<Outcome> {
  const { step, record, frame, path } = task;
  const { run } = frame;
  const idempotent = step.source.idempotent ?? (isGate(step) || isRepeatable(step));
  if (step.action?.agent) task.attempts = attemptsOf(task);
  // A sibling's `Break` or `return` lets an effect in flight finish, so it also lets one that was interrupted finish.
  const interrupted = record.start !== undefined && !record.waits?.has("effect");
  const isStopped = (): boolean => (interrupted ? frame.stop.aborts : frame.stop.reason !== undefined);

  for (;;) {
    if (record.result) return fromJournal(task, record.result);
    if (isStopped()) return CANCELLED;

    if (record.waits?.has("unknown")) {
      const answer = await run.waits.end({ ...task, frame: { ...frame, stop: frame.firmStop } }, "unknown");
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

    const maker = standInFor(run.parts, describeStep(step, frame.secret)) ?? (await ready(task));
    const recovers = !idempotent && (record.inFlight || record.doubt) === true && maker.recovers;
    if (!idempotent && record.inFlight && !recovers) {
      run.waits.open(task, "unknown", unknownOutcome(task, "It was interrupted"));
      continue;
    }

    frame.watch?.workBegan();
    if (frame.watch) await frame.watch.beforeWork();
    const queued = run.slots.take();
    if (queued) await queued;
    try {
      if (run.frozen) await never();
      if (isStopped()) return CANCELLED;
      const overBudget = step.action?.agent ? budgetWait(frame) : undefined;
      if (overBudget) run.waits.open(task, "budget", overBudget);
      else {
        const outcome = await perform(task, maker, { idempotent, recovers, answer: end === "due" ? undefined : end });
        if (outcome) return outcome;
      }
    } finally {
      run.slots.release();
      frame.watch?.workEnded();
    }
  }
}

/** One attempt, from its start on disk to its result. Gives nothing if it was lost, or the step has to wait. */
async function perform(
  task: Task,
  maker: Maker,
  { idempotent, recovers, answer }: { idempotent: boolean; recovers: boolean; answer?: Answer },
): Promise<Outcome | undefined> {
  const { step, record, frame } = task;
  const { run } = frame;
  const { codec } = run;
  // `recover` asks about the attempt that was made, even if the step has been edited since.
  const earlier = recovers ? codec.decode(record.start?.config) : undefined;
  if (recovers) traceOf(record.start?.config, frame.trace);
  const config = evaluateConfig(task);
  for (const id of frame.env.trace) frame.trace.add(id);
  run.secrets.traceMentions(step.config, frame.trace);
  const timeout = timeoutOf(task);
  const attempt = new Attempt(run, invocationOf(task, answer), maker);
  const { log } = attempt.invocation;
  const effect = onlyReads(step) ? "read" : "write";

  // An interceptor may touch the world before the action's program does.
  const late = maker.action?.beginsOnDescriptor === true && !recovers && !attempt.isIntercepted;
  // Even an effect that may be repeated is owed its gates, so a power cut must not lose that it began.
  const syncs = !idempotent || step.gates !== undefined;
  const start = (made: unknown): Promise<void> => {
    run.record(
      {
        type: "start",
        ...identityOf(task),
        config: codec.encode(made, frame.trace),
        effect,
        undoes: frame.undoes,
        log,
      },
      record,
    );
    attempt.lent.syncsAtSpawn = late && syncs;
    return late ? Promise.resolve() : run.writer.flush(syncs);
  };
  announceStart(task, true);
  await run.during(start(earlier ?? task.config));

  const release = run.hold();
  let recoveryError: unknown;
  const ending = await attempt.run(timeout, async (context) => {
    if (recovers) {
      const recovered = await attempt.call("recover", toData(earlier ?? config), context).catch((error: unknown) => {
        recoveryError = error ?? "recover failed";
        return {};
      });
      if (recovered) return recovered;
      if (earlier !== undefined) await start(task.config);
    }
    return attempt.call("execute", toData(config), context);
  });

  try {
    if (ending === "aborted") return CANCELLED;
    if (ending.error?.code === "AttemptLost") return undefined;
    if (recoveryError !== undefined) {
      run.waits.open(task, "unknown", unknownOutcome(task, `It could not be looked up (${messageOf(recoveryError)})`));
      return undefined;
    }
    if (ending.wait && !ending.error) {
      run.waits.open(task, "effect", toData(ending.wait) as WaitRequest, { logs: attempt.lent.logs });
      return undefined;
    }
    return recordResult(task, attempt, ending, { config, idempotent });
  } finally {
    attempt.close();
    release();
    if (run.frozen) await never();
  }
}

/** Loads the step's action, and checks what it needs of the machine. */
function ready({ step, frame: { run, env } }: Task): Promise<Maker> {
  const name = step.source.action;
  let maker = run.ready.get(name);
  if (!maker) {
    // Steps that wait for the same action go on in the order that they came.
    maker = run.during(loadAction(run.parts, describeStep(step), { env: env.values }));
    run.ready.set(name, maker);
    maker.catch(() => run.ready.delete(name));
  }
  return maker;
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
