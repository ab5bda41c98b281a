import {
  type BlockOptions,
  CatalystError,
  type FlowContext,
  type Outcome,
  type PlaybookFlow,
  type StepBlock,
} from "@catalyst/definition";
import { didYouMean } from "@catalyst/definition/kit";
import { traceOf } from "../journal/references.js";
import type { Trace } from "../masking/texts.js";
import { compileValidator } from "../parts/validator.js";
import { isParallel } from "../plan/blocks.js";
import { valueAt, withValueAt } from "../plan/kinds.js";
import type { Block } from "../plan/plan.js";
import type { Task } from "../run/frame.js";
import { begin } from "../steps/announce.js";
import { evaluateConfig, timeoutOf } from "../steps/config.js";
import { withDeadline } from "../steps/deadline.js";
import { handUp, replay } from "../steps/done.js";
import { withRoundsInPlace } from "../steps/edited-list.js";
import { interceptFlow } from "../steps/intercept.js";
import { beginRound } from "../steps/round.js";
import { toData, withinLimit } from "../values/data.js";
import { Scope, untraced } from "../values/scope.js";
import { runBlock } from "./block.js";
import { callFunction, callPlaybook } from "./call.js";
import { fanOut } from "./fan-out.js";

/** Runs a flow, or calls a function. */
export async function runFlow(task: Task): Promise<Outcome> {
  const { step, record, frame } = task;
  const { run, plan } = frame;
  const { catalog } = run.parts;
  const name = step.source.action;
  const compiling = step.action && compileValidator(name, step.action);
  if (compiling) await run.during(compiling);
  const stored = record.start?.config;
  traceOf(stored, frame.trace);
  let config = stored === undefined ? evaluateConfig(task) : untraced(run.codec.decodeHeld(stored));
  if (record.earlierList !== undefined) config = withRoundsInPlace(task, config);
  const given = config;
  for (const { at, block } of step.nested) config = withValueAt(config, at, block);

  let work: () => Promise<Outcome>;
  if (step.action) {
    const flow = (catalog.loaded(name) ?? (await run.during(catalog.load(name)))) as PlaybookFlow;
    const intercepted = run.parts.interceptors.some((interceptor) => interceptor.flow);
    work = () =>
      intercepted ? interceptFlow(task, flow, config, new Flow(task, given)) : flow.run(config, new Flow(task, given));
  } else {
    const called = plan.functions.get(name);
    if (!called)
      throw new CatalystError(
        `There is no action "${name}".`,
        "UnknownAction",
        didYouMean(name, Object.keys(catalog.registry)),
      );
    work = () => callFunction(task, called, config);
  }
  const limit = timeoutOf(task);
  return limit === undefined ? work() : withDeadline(task, limit, work);
}

class Flow implements FlowContext {
  /** The keys of the plain blocks that have ended. */
  #ended: string[] | undefined;
  /** The secrets in its whole config, which may hold thousands of items. */
  #configTrace: Trace | undefined;

  /** `config` is what the flow was given, without its blocks. */
  constructor(
    private readonly task: Task,
    private readonly config: unknown,
  ) {}

  get step(): string {
    return this.task.path;
  }

  get valueWanted(): boolean {
    return this.task.wanted;
  }

  run(...[key, given, options]: Parameters<FlowContext["run"]>): Promise<Outcome> {
    const { task } = this;
    const block = given as Block;
    begin(task);
    // A resume may pass through very many of these.
    const ended = options?.round ? task.record.children?.get(key) : undefined;
    if (ended?.done) {
      handUp(ended, task.frame, true);
      return Promise.resolve(replay(task.frame.run, ended, task.scope));
    }
    const variables = options?.variables && this.#locals(block, key, options.variables);
    const { frame, scope } = task;
    const within = options?.round
      ? { round: beginRound(task, key, this.#itemsOf(block), variables), loop: task }
      : undefined;
    this.#recordOrder(key, block, options);
    const outcome = runBlock(
      key,
      block,
      frame,
      scope,
      variables === options?.variables ? options : { ...options, variables },
      within,
    );
    if (key === "" || options?.round || options?.after) return outcome;
    return outcome.finally(() => {
      this.#ended = [...(this.#ended ?? []), key];
    });
  }

  #itemsOf({ traits }: Block): unknown[] | undefined {
    const items = valueAt(this.config, [traits?.over ?? "in"]);
    return Array.isArray(items) ? items : undefined;
  }

  /** A block's variables as its scope holds them. A round's come from its own item, and not from the others. */
  #locals({ traits }: Block, key: string | number, variables: Record<string, unknown>): Record<string, unknown> {
    const { frame, record } = this.task;
    const { codec } = frame.run;
    return codec.holdEach(variables, () => {
      if (!traits?.repeats) return frame.trace;
      const own = codec.traceAt(valueAt(this.config, [traits.over ?? ""]), key);
      if (own) return own;
      this.#configTrace ??= traceOf(record.start?.config);
      return this.#configTrace;
    });
  }

  /** Tells `--from` what the flow's declaration does not: that steps ran side by side, or after other blocks. */
  #recordOrder(key: string, block: Block, { parallel, round, after }: BlockOptions = {}): void {
    const { record: own, frame } = this.task;
    const undeclared = parallel && !isParallel(block);
    const follows = key === "" || round || after ? undefined : this.#ended;
    if (!undeclared && !follows) return;
    const record = own.child(key);
    if (record.done || (undeclared ? record.parallel?.has(block.slot) : record.follows)) return;
    frame.run.record(
      { type: "block", path: record.path, parallel: undeclared ? block.slot : undefined, follows },
      record,
    );
  }

  runEach(
    block: StepBlock,
    options: Parameters<FlowContext["runEach"]>[1],
    variables: Parameters<FlowContext["runEach"]>[2],
  ): Promise<Outcome[]> {
    begin(this.task);
    return fanOut(this.task, block as Block, { ...options, items: this.#itemsOf(block as Block) }, (at) =>
      this.#locals(block as Block, at, variables(at)),
    );
  }

  runPlaybook(reference: string, inputs: Record<string, unknown>): Promise<Outcome> {
    return callPlaybook(this.task, reference, inputs);
  }

  fail({ code, message, guidance = "", metadata }: Parameters<FlowContext["fail"]>[0]): Outcome {
    const error = { code, message, guidance, step: this.task.path };
    return { status: "failed", error: metadata ? { ...error, metadata: toData(metadata) as typeof metadata } : error };
  }

  set(name: string, value: unknown): void {
    const { scope, frame, path } = this.task;
    const { codec, parts } = frame.run;
    scope.set(name, codec.hold(withinLimit(value ?? null, parts.limits.valueBytes, path), frame.trace));
  }

  test(key: string, condition: unknown, variables?: Record<string, unknown>): boolean {
    const {
      record,
      path,
      scope,
      frame: { run, trace },
    } = this.task;
    const recorded = record.tests?.get(key);
    if (recorded !== undefined) return recorded;
    begin(this.task);
    const holds = run.parts.evaluator.condition(condition, run.reading(new Scope(scope, variables), trace));
    run.record({ type: "test", path, key, holds }, record);
    return holds;
  }

  startedAt(): number {
    begin(this.task);
    return this.task.record.start?.at as number;
  }

  wait(request: Parameters<FlowContext["wait"]>[0]): ReturnType<FlowContext["wait"]> {
    begin(this.task);
    return this.task.frame.run.waits.for(this.task, "flow", request);
  }

  warn(message: string): void {
    this.task.frame.run.warn(message, this.task.path, this.task.frame.trace);
  }
}
