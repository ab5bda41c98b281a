import {
  type AuthoredStep,
  type FlowCall,
  type FlowContext,
  type Interceptor,
  type InterceptorNote,
  isStateError,
  type Next,
  type Outcome,
  type PlaybookCall,
  type PlaybookFlow,
  type StepCall,
} from "@catalyst/definition";
import { SIGNAL_LEAD } from "../invoke/attempt.js";
import { type BareCall, intercept, type Notes } from "../invoke/chain.js";
import type { RunEvent } from "../journal/events.js";
import { NoteList } from "../journal/notes.js";
import { failed, never } from "../outcomes/outcome.js";
import {
  authoredStepsOf,
  describePlaybook,
  describeStep,
  isRepeatable,
  mentions,
  type PlanStep,
} from "../plan/plan.js";
import { childrenOf } from "../run/children.js";
import type { Frame, Task } from "../run/frame.js";
import type { Run } from "../run/run.js";
import { toData } from "../values/data.js";
import { Scope } from "../values/scope.js";
import { packGates } from "./pack-gates.js";
import { doubtsWithin } from "./policy.js";

type StepHook = "step" | "action" | "round";
type Hook<TCall> = (call: TCall, next: Next<TCall, Outcome>) => Promise<Outcome>;
type GateRunner = (task: Task, key: string, packed: unknown) => Promise<Outcome>;

const applying = new WeakMap<PlanStep, Interceptor[]>();

function interceptorsOf({ step, frame: { run, plan } }: Task): Interceptor[] {
  let found = applying.get(step);
  if (!found) {
    const authored: AuthoredStep = { ...describeStep(step), source: step.source };
    found = run.parts.interceptors.filter((one) => one.appliesTo?.(authored, authoredStepsOf(plan)) ?? true);
    applying.set(step, found);
  }
  return found;
}

export function isHooked(task: Task, hook: StepHook): boolean {
  const interceptors = interceptorsOf(task);
  return interceptors.length > 0 && interceptors.some((interceptor) => interceptor[hook]);
}

/** Runs an attempt at a step, its own work or one of its rounds within the interceptors' hooks for that. */
export function interceptStep(
  hook: StepHook,
  task: Task,
  runGates: GateRunner,
  work: (task: Task) => Promise<Outcome>,
): Promise<Outcome> {
  const { frame, scope, record, path } = task;
  const { run } = frame;
  /** Gates pause like any step, so the hook that waits for them must not hold the run meanwhile. */
  const hold = new Hold(run);
  const call: BareCall<StepCall> = {
    ...sharedFields(task),
    cwd: frame.cwd,
    stage: stageOf(task),
    attempt: record.attempt ?? 0,
    variables: {
      get: (name) => toData(scope.get(name)),
      set: (name, value) => scope.set(name, run.codec.hold(toData(value) ?? null, frame.trace)),
      written: () => [...(scope.writes?.keys() ?? [])],
    },
    sharedFolder() {
      for (let fork = frame.fork; fork; fork = fork.outer) if (fork.hasCompany()) return fork.cwd;
      return undefined;
    },
    spending: () => ({ ...record.spent }),
    notes: () => notesOfRun(run),
    warn: (message) => run.warn(message, path, frame.trace),
    startOver() {
      if (record.skipped || !(record.result ?? record.children)) return;
      run.record({ type: "restart", path, keep: doubtsWithin(task) }, record);
    },
    askAgain: (refusal) => run.waits.askAgain(task, refusal),
    packGates: () => packGates(task),
    runGates: (key, packed) => hold.lifted(() => runGates(task, key, packed)),
    onRelease: (release) => void run.releases.push(release),
  };
  const hookOf = (interceptor: Interceptor): Hook<StepCall> | undefined =>
    interceptorsOf(task).includes(interceptor) ? hold.around(interceptor[hook]?.bind(interceptor)) : undefined;
  const ended = intercept<StepCall, Outcome>(run, hookOf, notesOf(task), call, ({ cwd }) => {
    frame.cwd = run.parts.host.files.resolve(frame.cwd, cwd);
    return work(task);
  });
  // Other rounds may be at work, so this one must not end the loop under them.
  return hook === "round" ? ended.catch((error: unknown) => asOutcome(run, error, path)) : ended;
}

/** Runs a playbook within the interceptors' `playbook` hooks. */
export function interceptPlaybook(frame: Frame, scope: Scope, work: () => Promise<Outcome>): Promise<Outcome> {
  const { run, plan, record, cwd } = frame;
  if (!run.parts.interceptors.some((interceptor) => interceptor.playbook)) return work();
  const { path } = record;
  const hold = new Hold(run);
  const call: BareCall<PlaybookCall> = {
    runId: run.runId,
    path,
    cwd,
    ...describePlaybook(plan, run.parts.host),
    children: () => childrenOf(run.parts, plan, cwd),
    async tell(fact, find) {
      if (mentions(plan, fact)) scope.set("$run", { ...(scope.get("$run") as object), [fact]: await find() });
    },
    evaluate: evaluatorOf({ frame, scope }),
    notes: () => notesOfRun(run),
    warn: (message) => run.warn(message, path || undefined, frame.trace),
  };
  const hookOf = (interceptor: Interceptor): Hook<PlaybookCall> | undefined =>
    hold.around(interceptor.playbook?.bind(interceptor));
  let threw = false;
  const ended = intercept<PlaybookCall, Outcome>(run, hookOf, notesOf({ record, path, frame }), call, () =>
    work().catch((error: unknown) => {
      threw = true;
      throw error;
    }),
  );
  return ended.catch((error: unknown) => (threw ? Promise.reject(error) : asOutcome(run, error, path)));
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
class Hold {
  #release: (() => void) | undefined;

  constructor(private readonly run: Run) {}

  around<TCall>(hook: Hook<TCall> | undefined): Hook<TCall> | undefined {
    if (!hook) return undefined;
    return async (call, next) => {
      this.#take();
      try {
        return await hook(call, (changed) => this.lifted(() => next(changed)));
      } catch (error) {
        // In a shutdown, a hook's helper may get its signal before Catalyst does. The step has then not failed.
        if (!isStateError(error))
          await new Promise<void>((resolve) => this.run.parts.host.setTimer(SIGNAL_LEAD, resolve));
        throw error;
      } finally {
        this.#letGo();
        if (this.run.frozen) await never();
      }
    };
  }

  async lifted(work: () => Promise<Outcome>): Promise<Outcome> {
    this.#letGo();
    try {
      return await (this.run.frozen ? never() : work());
    } finally {
      this.#take();
    }
  }

  #take(): void {
    this.#release ??= this.run.hold();
  }

  #letGo(): void {
    this.#release?.();
    this.#release = undefined;
  }
}

function asOutcome(run: Run, error: unknown, path: string): Outcome {
  if (isStateError(error) || run.frozen) throw error;
  return failed(error, path);
}

function stageOf({ step, record }: Task): StepCall["stage"] {
  const { start, result, waits, inFlight, children } = record;
  if (!start) return children?.size && record.action === undefined ? "resumed" : "new";
  const isMadeAgain =
    start.effect && !result && !waits?.size && !step.action?.agent && (!inFlight || isRepeatable(step));
  return isMadeAgain ? "repeated" : "resumed";
}

function notesOfRun({ writer, codec }: Run): InterceptorNote[] {
  const notes = new NoteList();
  for (const event of writer.events() as Iterable<RunEvent>) notes.see(event);
  return notes.all((note) => codec.decode(note));
}

function sharedFields(task: Task): Omit<BareCall<FlowCall>, "authored" | "config" | "context"> {
  const { step, path, frame } = task;
  return {
    ...describeStep(step, frame.secret),
    runId: frame.run.runId,
    path,
    source: step.source,
    evaluate(authored, options) {
      // A step of a code playbook is given data, in which no placeholder is read.
      return step.literal && !options?.expression ? authored : evaluatorOf(task)(authored, options);
    },
  };
}

function evaluatorOf({ frame: { run, trace }, scope }: Pick<Task, "frame" | "scope">): StepCall["evaluate"] {
  const { evaluator } = run.parts;
  return (authored, { expression, variables } = {}) => {
    const reading = run.reading(new Scope(scope, variables), trace);
    return expression ? evaluator.conditionValue(authored, reading) : evaluator.value(authored, reading);
  };
}

function notesOf({ record, path, frame }: Pick<Task, "record" | "path" | "frame">): Notes {
  const { run, trace } = frame;
  return {
    trace,
    heir: frame,
    get: (by) => record.notes?.get(by),
    record(note) {
      if (run.frozen) return never();
      run.record({ ...note, path }, record);
      return run.during(run.writer.flush(true));
    },
  };
}
