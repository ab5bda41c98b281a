import type { FlowCall, FlowContext, Interceptor, Outcome, PlaybookFlow, StepCall } from "@catalyst/definition";
import { type BareCall, intercept, type Notes } from "../invoke/chain.js";
import { never } from "../outcomes/outcome.js";
import { describeStep } from "../plan/plan.js";
import type { Task } from "../run/frame.js";
import type { Run } from "../run/run.js";
import { toData } from "../values/data.js";
import { Scope } from "../values/scope.js";

/** Runs an attempt at a step and its gates within the interceptors' `step` hooks. */
export function interceptStep(task: Task, work: (task: Task) => Promise<Outcome>): Promise<Outcome> {
  const { frame, scope } = task;
  const { run } = frame;
  const call: BareCall<StepCall> = {
    ...sharedFields(task),
    cwd: frame.cwd,
    variables: {
      get: (name) => toData(scope.get(name)),
      set: (name, value) => scope.set(name, run.codec.hold(toData(value) ?? null, frame.trace)),
      written: () => [...(scope.writes?.keys() ?? [])],
    },
    onRelease: (release) => void run.releases.push(release),
  };
  const hookOf = (interceptor: Interceptor): Interceptor["step"] => interceptor.step && holding(run, interceptor);
  return intercept<StepCall, Outcome>(run, hookOf, notesOf(task), call, ({ cwd }) => {
    frame.cwd = run.parts.host.files.resolve(frame.cwd, cwd);
    return work(task);
  });
}

/** Runs a flow within the interceptors' `flow` hooks. */
export function interceptFlow(task: Task, flow: PlaybookFlow, config: unknown, context: FlowContext): Promise<Outcome> {
  const call = { ...sharedFields(task), authored: task.step.config, config, context: plainCopyOf(context) };
  return intercept<FlowCall, Outcome>(
    task.frame.run,
    (interceptor) => interceptor.flow,
    notesOf(task),
    call,
    (last) => flow.run(last.config, last.context),
  );
}

/** An interceptor changes a context by spreading it, which would lose the methods of a class. */
function plainCopyOf(context: FlowContext): FlowContext {
  return {
    step: context.step,
    valueWanted: context.valueWanted,
    run: context.run.bind(context),
    runEach: context.runEach.bind(context),
    runPlaybook: context.runPlaybook.bind(context),
    fail: context.fail.bind(context),
    set: context.set.bind(context),
    test: context.test.bind(context),
    startedAt: context.startedAt.bind(context),
    wait: context.wait.bind(context),
    warn: context.warn.bind(context),
  };
}

/** A hook's own work keeps the run from pausing. Its wait for `next` does not, or no run could pause. */
function holding(run: Run, interceptor: Interceptor): NonNullable<Interceptor["step"]> {
  return async (call, next) => {
    let release = run.hold();
    try {
      return (await interceptor.step?.(call, async (changed) => {
        release();
        try {
          return await (run.frozen ? never() : next(changed));
        } finally {
          release = run.hold();
        }
      })) as Outcome;
    } finally {
      release();
      if (run.frozen) await never();
    }
  };
}

function sharedFields({ step, path, scope, frame }: Task): Omit<BareCall<StepCall>, "cwd" | "variables" | "onRelease"> {
  const { run } = frame;
  const { evaluator } = run.parts;
  return {
    ...describeStep(step, frame.secret),
    runId: run.runId,
    path,
    source: step.source,
    evaluate(authored, { expression, variables } = {}) {
      const reading = run.reading(new Scope(scope, variables), frame.trace);
      return expression ? evaluator.conditionValue(authored, reading) : evaluator.value(authored, reading);
    },
  };
}

function notesOf({ record, path, frame: { run, trace } }: Task): Notes {
  return {
    trace,
    get: (by) => record.notes?.get(by),
    record(note) {
      if (run.frozen) return never();
      run.record({ ...note, path }, record);
      return run.during(run.writer.flush(true));
    },
  };
}
