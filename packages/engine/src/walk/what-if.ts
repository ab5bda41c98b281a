import { type Outcome, partsOf } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { ACTION_REGISTRY } from "../generated/action-registry.js";
import { labelOf } from "../plan/plan.js";
import { Scope } from "../values/scope.js";
import { holdsUnknown, unknownValue } from "../values/unknown.js";
import { runBlock } from "./block.js";
import { evaluateConfig } from "./config.js";
import { begin } from "./flow.js";
import { identityOf, type Task } from "./frame.js";
import type { StepOutcome } from "./outcome.js";

/** Walks a step without making its effect. Where a condition is unknown, the step is walked and decides nothing. */
export async function supposeStep(
  task: Task,
  attempt: (task: Task) => Promise<StepOutcome | "again">,
): Promise<StepOutcome | "again"> {
  const { when } = task.step.source;
  const doubtful = when !== undefined && isUndecided(task, when);
  if (doubtful && !undecided(task, "when")) return unknownOutcome(task);
  const outcome = await attempt(task);
  if (outcome === "again") return outcome;
  if (doubtful) {
    forget(task.scope, task.scope);
    return unknownOutcome(task);
  }
  if (outcome.status !== "failed") return outcome;
  // Such as a duration that is not known, or a child playbook that an earlier step would have written.
  const { step, code, message } = outcome.error;
  const doubted = holdsUnknown(task.config) || holdsUnknown(message) || code === "PlaybookNotFound";
  if (step !== task.path || task.step.source.action === "throw" || !doubted) return outcome;
  if (!task.record.children?.size) task.frame.run.emit({ type: "undecided", step: task.path, by: "config" });
  return unknownOutcome(task);
}

/** Puts an effect on record with its config, and does not make it. */
export function supposeEffect(task: Task): Outcome | undefined {
  const { step, record, frame, scope } = task;
  // The engine's own effects only log or compare.
  if (Object.hasOwn(ACTION_REGISTRY, step.source.action)) return undefined;
  const config = evaluateConfig(task);
  const effect = step.action?.readOnly ? "read" : "write";
  frame.run.record({ type: "start", ...identityOf(task), config: frame.run.codec.encode(task.config), effect }, record);
  if (step.action?.setsVariables && isRecord(config) && config.code) {
    const text = partsOf(config.code as string)
      .map((part) => ("text" in part ? part.text : ""))
      .join("");
    for (const [, name = ""] of text.matchAll(/\bset\(\s*["'`]([\w-]+)/g)) scope.set(name, unknownValue(name));
  }
  return unknownOutcome(task);
}

/** Walks a flow that cannot decide, or that would wait. Gives nothing for one that can run as it always does. */
export async function supposeFlow(task: Task, config: unknown): Promise<Outcome | undefined> {
  const { action } = task.step.source;
  const authored = isRecord(task.step.config) ? task.step.config : {};
  const { in: items, item = "item", index = "index" } = isRecord(config) ? config : {};
  if (action === "checkpoint" || action === "wait") {
    begin(task);
    return unknownOutcome(task);
  }
  // These would end with no start on record, and so with no config to show.
  if (action === "var" || action === "return" || action === "throw") begin(task);
  const branches = action === "if" && isUndecided(task, authored.condition);
  if (!branches && !(action === "for-each" && typeof items === "string" && holdsUnknown(items))) return undefined;

  begin(task);
  const locals = branches ? {} : Object.fromEntries([item, index].map((name) => [name, unknownValue(String(name))]));
  const blocks = undecided(task, branches ? "condition" : "list") ? task.step.nested : [];
  const scopes = blocks.map(() => new Scope(task.scope, locals));
  for (const [at, { block }] of blocks.entries())
    await runBlock(branches ? block.slot : "0", block, task.frame, scopes[at] as Scope);
  for (const scope of scopes) forget(scope, task.scope);
  return unknownOutcome(task);
}

export function isUndecided(
  { frame: { run }, scope }: Task,
  condition: unknown,
  variables?: Record<string, unknown>,
): boolean {
  try {
    return holdsUnknown(run.parts.evaluator.conditionValue(condition, { variables: new Scope(scope, variables) }));
  } catch {
    // The walk itself reports it.
    return false;
  }
}

const supposing = new WeakMap<object, object>();

/** Announces the doubt, and says whether to walk on: a recursion that only a result would end is walked once. */
function undecided({ frame, path, record, step }: Task, by: "when" | "condition" | "list"): boolean {
  frame.run.emit({ type: "undecided", step: path, by });
  supposing.set(record, step);
  return ![...record.lineage()].some((outer) => outer !== record && supposing.get(outer) === step);
}

/** What may or may not have been written is unknown. */
function forget(written: Scope, into: Scope): void {
  for (const name of [...(written.writes?.keys() ?? [])]) into.set(name, unknownValue(name));
}

function unknownOutcome({ step }: Task): Outcome {
  return { status: "completed", value: unknownValue(labelOf(step)) };
}
