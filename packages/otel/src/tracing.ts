import {
  type ActionRegistry,
  type ExecutionResult,
  type Interceptor,
  type Records,
  type Runs,
  type SessionOptions,
  wrapRuns,
} from "@catalyst/definition";
import { isRecord, messageOf } from "@catalyst/definition/kit";
import { isTraceparent, placeOf, spanIdOf } from "./ids.js";
import { Sender } from "./sender.js";
import { isOver, spansOf } from "./spans.js";

export interface TracingOptions {
  /** Says which steps are agents. */
  actions(): ActionRegistry;
  /** Keeps, for each unfinished run, how far its spans have been sent. */
  cursors: Records;
  /** The TRACEPARENT that this process was given. New runs join that trace. */
  traceparent?: string;
}

export interface Tracing {
  /** Sends a run's spans each time that it comes to rest. */
  around(runs: Runs): Runs;
  /** Gives each step's programs the TRACEPARENT of its span. */
  interceptor: Interceptor;
}

interface Cursor {
  /** An id may be used again by a later run. */
  startTime?: number;
  traceparent?: string;
  /** All that had ended by this time has been sent. */
  since: number;
  /** How often the run's end has been sent, and when the last was. */
  pass: number;
  began: number;
}

const START: Cursor = { since: 0, pass: 0, began: 0 };

/** Spans are made from the journal, so a process that is killed loses none: the one that resumes the run sends them. */
export function createTracing({ actions, cursors, traceparent: given }: TracingOptions): Tracing {
  const sender = new Sender();
  const traceparent = isTraceparent(given) ? given : undefined;
  const cursorOf = (runId: string, startTime: number): Cursor | undefined => {
    const cursor = cursors.get<Cursor>(runId);
    return (cursor?.startTime ?? startTime) === startTime ? cursor : undefined;
  };

  async function send(runs: Runs, runId: string): Promise<void> {
    const report = await runs.report(runId, { values: false });
    const { status, startTime, endTime, labels, steps } = report;
    const cursor = { ...(cursorOf(runId, startTime) ?? START), startTime, traceparent: labels.traceparent };
    if (isOver(report) && endTime === cursor.began) return;
    const place = placeOf(runId, startTime, labels.traceparent, cursor.pass);
    await sender.send(place, spansOf(report, place, { ...cursor, actions: actions() }));
    const since = steps.reduce((last, step) => Math.max(last, step.endTime ?? 0), cursor.since);
    const failedAt = endTime ?? since;
    if (status === "completed" || status === "cancelled") cursors.remove(runId);
    else if (status === "failed")
      cursors.put(runId, { ...cursor, since: failedAt, began: failedAt, pass: cursor.pass + 1 });
    else cursors.put(runId, { ...cursor, since });
  }

  /** A run that was left at rest in another clone, or while tracing was off, has no cursor here. */
  async function catchUp(runs: Runs, runId: string): Promise<void> {
    if (cursors.get(runId)) return;
    const report = await runs.report(runId, { values: false });
    const { status, startTime, endTime = 0, labels } = report;
    if (status === "completed" || status === "cancelled") return;
    const sent = status === "failed" ? { since: endTime, began: endTime, pass: 1 } : { ...START, since: endTime };
    cursors.put(runId, { ...sent, startTime, traceparent: labels.traceparent }, { sync: false });
  }

  const around = (runs: Runs): Runs => {
    async function traced<T extends SessionOptions>(
      earlier: string | undefined,
      options: T,
      walk: (options: T) => Promise<ExecutionResult>,
    ): Promise<ExecutionResult> {
      // What keeps a run from being read is for the walk to report.
      if (earlier !== undefined) await catchUp(runs, earlier).catch(() => {});
      let walked = false;
      const onEvent: SessionOptions["onEvent"] = (event) => {
        options.onEvent?.(event);
        if (event.type !== "run-start") return;
        walked = true;
        if (earlier === undefined) cursors.put(event.runId, { ...START, traceparent }, { sync: false });
      };
      const result = await walk({ ...options, onEvent });
      if (result.status === "running" || !(walked || result.status === "cancelled")) return result;
      await send(runs, result.runId).catch((error: unknown) => {
        const why = messageOf(error) || String(Object(error).code);
        options.onEvent?.({ type: "warning", message: `The run's trace was not sent: ${why}` });
      });
      return result;
    }
    return wrapRuns(runs, {
      run: (playbook, inputs, options = {}) =>
        traced(undefined, traceparent ? { ...options, labels: { ...options.labels, traceparent } } : options, (own) =>
          runs.run(playbook, inputs, own),
        ),
      resume: (runId, options = {}) => traced(runId, options, (own) => runs.resume(runId, own)),
      answer: (runId, options) => traced(runId, options, (own) => runs.answer(runId, own)),
      cancel: (runId, options = {}) => traced(runId, options, (own) => runs.cancel(runId, own)),
    });
  };

  const interceptor: Interceptor = {
    name: "otel",
    effect(call, next) {
      const { runId, path, context } = call;
      const run = context.variables.get("$run");
      // One that the author has set stays.
      if (!isRecord(run) || context.env.TRACEPARENT !== given) return next(call);
      const startTime = Date.parse(String(run.startedAt));
      const cursor = cursorOf(runId, startTime) ?? START;
      const place = placeOf(runId, startTime, cursor.traceparent, cursor.pass);
      const own = { TRACEPARENT: `00-${place.traceId}-${spanIdOf(place, path)}-0${sender.flagsOf(place) & 1}` };
      const spawn: typeof context.spawn = (command, args, options = {}) => {
        const hasOwn = options.env?.TRACEPARENT !== undefined && options.env.TRACEPARENT !== given;
        return context.spawn(command, args, hasOwn ? options : { ...options, env: { ...options.env, ...own } });
      };
      return next({ ...call, context: { ...context, env: { ...context.env, ...own }, spawn } });
    },
  };
  return { around, interceptor };
}
