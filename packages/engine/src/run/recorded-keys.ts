import type { StepRecord } from "../journal/step-record.js";
import type { Plan } from "../plan/plan.js";

/**
 * The plan of a playbook whose recorded text cannot be trusted to give its steps the keys that they ran under. Each
 * recorded site that no step has goes to the first step of its block that has no record, since steps begin in order.
 */
export function withRecordedKeys(top: StepRecord, planWith: (keys: Plan["keys"] | undefined) => Plan): Plan {
  const records = [...top.subtree((record) => record === top || !record.playbook)];
  const own = records.filter((record) => record !== top);
  const ranSites = records.flatMap((record) => (record.playbook && record !== top ? [] : [...(record.ranSites ?? [])]));
  const sites = new Set([...ranSites, ...own.flatMap(({ site }) => site ?? [])]);
  const keys = { ...top.playbook?.keys };
  let plan = planWith(keys);
  // A step's site begins with that of the step around it, so those come first.
  for (const site of [...sites].sort((a, b) => depthOf(a) - depthOf(b))) {
    if (plan.sites.has(site)) continue;
    const step = [...plan.sites.values()].find((other) => {
      const block = other.site.slice(0, -other.key.length);
      return (
        !sites.has(other.site) &&
        depthOf(other.site) === depthOf(site) &&
        site.startsWith(block) &&
        !/^[\w.]+:/.test(site.slice(block.length))
      );
    });
    if (!step) continue;
    keys[step.address.join(".")] = site.slice(step.site.length - step.key.length);
    plan = planWith(keys);
  }
  return plan;
}

function depthOf(site: string): number {
  return site.split("/").length;
}
