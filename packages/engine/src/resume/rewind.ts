import type { PlaybookLoaded, Reopened } from "../journal/events.js";
import { recordedPlan } from "../journal/plans.js";
import type { StepRecord } from "../journal/step-record.js";
import { isParallel, orderOf } from "../plan/order.js";
import { GATES, OUTPUTS, type Plan } from "../plan/plan.js";
import type { Run } from "../walk/run.js";

/** The blocks of a step or a playbook, in the order that they run after its body. */
const AFTER_BODY = [OUTPUTS, "catch", "finally", GATES];

/** Forgets a step and all that depends on it. Steps that merely ran beside it stay finished. */
export function planRewind(run: Run, target: StepRecord): Reopened {
  const discard = [target.path];
  const open: string[] = [];
  for (let record = target; record.parent; record = record.parent) {
    const owner = [...record.parent.lineage()].find(({ playbook }) => playbook)?.playbook as PlaybookLoaded;
    const follows = followerTest(record, recordedPlan(run, owner));
    for (const sibling of record.parent.children?.values() ?? []) {
      if (sibling !== record && follows(sibling)) discard.push(sibling.path);
    }
    open.push(record.parent.path);
  }
  return { type: "reopen", open, again: [], discard, deep: true };
}

function followerTest(record: StepRecord, { sites }: Plan): (sibling: StepRecord) => boolean {
  const phase = AFTER_BODY.indexOf(record.key);
  const step = sites.get(record.site ?? "");
  const order = step && orderOf(step.block, isParallel(step.block));
  const siblings = [...(record.parent?.children?.values() ?? [])];
  const position = new Map(siblings.map((sibling, at) => [sibling, at]));
  const isItem = record.action === undefined && phase === -1 && record.done?.round !== "next";

  return (sibling) => {
    const later = AFTER_BODY.indexOf(sibling.key);
    if (phase !== -1 || later !== -1) return later > phase;
    const other = sites.get(sibling.site ?? "");
    if (step && order && other?.block === step.block) return order.follows(other.index, step.index);
    // Rounds, and the calls of a code playbook, follow one another in the order that they began.
    return !isItem && (position.get(sibling) as number) > (position.get(record) as number);
  };
}
