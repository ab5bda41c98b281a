import { CatalystError } from "@catalyst/definition";
import type { StepRecord } from "../journal/step-record.js";
import { blocksOf, type Plan, type PlanStep } from "../plan/plan.js";
import { planAround, recordedPlan } from "../run/plans.js";
import type { Run } from "../run/run.js";

/** Whether a record is an unfinished item of a loop, flow or call, which `--skip` may give up as a whole. */
export function canGiveUp(run: Run, record: StepRecord): boolean {
  if (!record.parent || !record.live) return false;
  if (record.action !== undefined) return run.actionOf(record)?.flow ?? true;
  return /^\d+$/.test(record.key) && record.children !== undefined && goesOverList(run, record.parent);
}

/** Ends the record as skipped. The steps in it that have yet to run never do. */
export function giveUp(run: Run, record: StepRecord): void {
  const { path } = record;
  if (record.action === undefined) {
    const side = [...(record.parent?.children?.values() ?? [])].some(({ done }) => done?.round === "item");
    run.record({ type: "done", path, status: "skipped", round: side ? "item" : "next" });
    return;
  }
  // Later steps count on what a gate or a checkpoint let through. An item that is given up lets nothing through.
  const plan = planAround(run, record);
  const step = plan.sites.get(record.site ?? "");
  if (!step || holdsGuard(step, plan, new Set()) || (step.action?.does?.calls && childHoldsGuard(run, record))) {
    const message = `"${path}" holds a gate or a checkpoint, or may do so, and cannot be skipped.`;
    throw new CatalystError(message, "CannotSkip", "Skip the failed step within it, or an item of its loop.");
  }
  run.record({ type: "done", path, status: "skipped" });
}

function goesOverList(run: Run, record: StepRecord): boolean {
  return Object.values(run.actionOf(record)?.blocks ?? {}).some(({ over }) => over);
}

/** `seen` has the functions that have been looked into. A child playbook within a flow is not known until it runs. */
function holdsGuard(step: PlanStep, plan: Plan, seen: Set<PlanStep>): boolean {
  if (step.gates || step.action?.does?.waits === "person") return true;
  const called = step.action ? undefined : plan.functions.get(step.source.action)?.definition;
  const inner = [...blocksOf(step).flatMap(({ steps }) => steps), ...(called && !seen.has(called) ? [called] : [])];
  if (called) seen.add(called);
  return inner.some((one) => one.action?.does?.calls !== undefined || holdsGuard(one, plan, seen));
}

function childHoldsGuard(run: Run, record: StepRecord): boolean {
  if (!record.playbook) return true;
  const plan = recordedPlan(run, record);
  const guards = (step: PlanStep): boolean =>
    step.action?.does?.calls !== undefined || holdsGuard(step, plan, new Set());
  return record.playbook.code === true || plan.gates !== undefined || [...plan.sites.values()].some(guards);
}
