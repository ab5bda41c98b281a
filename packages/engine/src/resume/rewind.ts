import type { Reopened } from "../journal/events.js";
import type { StepRecord } from "../journal/step-record.js";
import { isParallel } from "../plan/blocks.js";
import { orderOf } from "../plan/order.js";
import { GATES, OUTPUTS, type Plan } from "../plan/plan.js";
import { planAround } from "../run/plans.js";
import type { Run } from "../run/run.js";

/** Forgets a step and all that depends on it. Steps that merely ran beside it stay finished. */
export function planRewind(run: Run, target: StepRecord): Reopened {
  const discard = [target.path];
  const open: string[] = [];
  for (let record = target; record.parent; record = record.parent) {
    const follows = followerTest(record, planAround(run, record));
    for (const sibling of record.parent.children?.values() ?? []) {
      if (sibling !== record && follows(sibling)) discard.push(sibling.path);
    }
    open.push(record.parent.path);
  }
  return { type: "reopen", open, again: [], discard, deep: true };
}

function followerTest(record: StepRecord, { sites }: Plan): (sibling: StepRecord) => boolean {
  const phase = phaseOf(record);
  const step = sites.get(record.site ?? "");
  const order =
    step && orderOf(step.block, isParallel(step.block) || record.parent?.parallel?.has(step.block.slot) === true);
  const siblings = [...(record.parent?.children?.values() ?? [])];
  const position = new Map(siblings.map((sibling, at) => [sibling, at]));
  const standsAlone = record.action === undefined && phase === 0 && record.done?.round !== "next";

  return (sibling) => {
    if (phaseOf(sibling) !== phase) return phaseOf(sibling) > phase;
    const other = sites.get(sibling.site ?? "");
    if (step && order && other?.block === step.block) return order.follows(other.index, step.index);
    // An item of a parallel loop, or a block that its flow ran under a key.
    if (standsAlone) return sibling.follows?.includes(record.key) === true;
    // Rounds, handlers, and the calls of a code playbook follow one another in the order that they began.
    return (position.get(sibling) as number) > (position.get(record) as number);
  };
}

/** After the body of a step or a playbook come the playbook's gates, then handlers, then the step's gates. */
function phaseOf({ key, handler }: StepRecord): number {
  return key === OUTPUTS ? 1 : handler ? 2 : key === GATES ? 3 : 0;
}
