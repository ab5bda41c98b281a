import { CatalystError, type FlowContext, type Outcome, type PlaybookFlow, type StepBlock } from "@catalyst/definition";
import { didYouMean } from "@catalyst/definition/kit";
import { withValueAt } from "../plan/kinds.js";
import type { Block } from "../plan/plan.js";
import { toData, withinLimit } from "../values/data.js";
import { Scope } from "../values/scope.js";
import { announceStart } from "./announce.js";
import { runBlock } from "./block.js";
import { callFunction, callPlaybook } from "./call.js";
import { evaluateConfig, timeoutOf } from "./config.js";
import { withDeadline } from "./deadline.js";
import { fanOut } from "./fan-out.js";
import { identityOf, type Task } from "./frame.js";
import { isUndecided, supposeFlow } from "./what-if.js";

/** Runs a flow, or calls a function. */
export async function runFlow(task: Task): Promise<Outcome> {
  const { step, record, frame } = task;
  const { run, plan } = frame;
  const { catalog } = run.parts;
  const name = step.source.action;
  let config = record.start?.config === undefined ? evaluateConfig(task) : run.codec.decode(record.start.config);
  for (const { at, block } of step.nested) config = withValueAt(config, at, block);
  const supposed = run.parts.whatIf && (await supposeFlow(task, config));
  if (supposed) return supposed;

  let work: () => Promise<Outcome>;
  if (step.action) {
    const flow = (catalog.loaded(name) ?? (await run.during(catalog.load(name)))) as PlaybookFlow;
    work = () => flow.run(config, new Flow(task));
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

/** Puts a flow's start on record. A flow that ends without nested steps or a wait needs no start. */
export function begin(task: Task): void {
  const { record, frame } = task;
  if (!record.start)
    frame.run.record({ type: "start", ...identityOf(task), config: frame.run.codec.encode(task.config) }, record);
  announceStart(task, false);
}

class Flow implements FlowContext {
  constructor(private readonly task: Task) {}

  get step(): string {
    return this.task.path;
  }

  get valueWanted(): boolean {
    return this.task.wanted;
  }

  run(...[key, block, options]: Parameters<FlowContext["run"]>): Promise<Outcome> {
    const { frame, scope, path, record, config } = this.task;
    begin(this.task);
    if (options?.round && frame.run.options.onEvent && !record.children?.get(key)?.done) {
      const items = (config ?? this.task.step.config) as { in?: unknown };
      frame.run.emit({
        type: "round",
        step: path,
        index: Number(key),
        count: Array.isArray(items?.in) ? items.in.length : undefined,
      });
    }
    return runBlock(key, block as Block, frame, scope, options);
  }

  runEach(
    block: StepBlock,
    options: Parameters<FlowContext["runEach"]>[1],
    variables: Parameters<FlowContext["runEach"]>[2],
  ): Promise<Outcome[]> {
    begin(this.task);
    return fanOut(this.task, block as Block, options, variables);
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
    scope.set(name, withinLimit(value ?? null, frame.run.parts.limits.valueBytes, path));
  }

  test(key: string, condition: unknown, variables?: Record<string, unknown>): boolean {
    const {
      record,
      path,
      scope,
      frame: { run },
    } = this.task;
    const recorded = record.tests?.get(key);
    if (recorded !== undefined) return recorded;
    begin(this.task);
    if (run.parts.whatIf && isUndecided(this.task, condition, variables))
      run.emit({ type: "undecided", step: path, by: "until" });
    const holds = run.parts.evaluator.condition(condition, {
      ...run.reading(new Scope(scope, variables)),
      computed: undefined,
    });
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
    this.task.frame.run.warn(message, this.task.path);
  }
}
