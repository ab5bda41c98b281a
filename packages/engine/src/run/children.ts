import type { KnownPlaybook } from "@catalyst/definition";
import type { Parts } from "../parts/parts.js";
import { propertyOf } from "../plan/blocks.js";
import { compile } from "../plan/compile.js";
import { describePlaybook, type Plan } from "../plan/plan.js";

const found = new WeakMap<Plan, Promise<KnownPlaybook[]>>();

/** The playbooks that a plan calls by a name without placeholders, at any depth. */
export function childrenOf(parts: Parts, plan: Plan, cwd: string): Promise<KnownPlaybook[]> {
  const children = found.get(plan) ?? loadChildren(parts, plan, cwd);
  found.set(plan, children);
  return children;
}

async function loadChildren({ loader, catalog, host }: Parts, top: Plan, cwd: string): Promise<KnownPlaybook[]> {
  const plans = new Map([[top.file ?? top.playbook.name, top]]);
  // A Map's loop also visits what is added to it on the way.
  for (const plan of plans.values()) {
    const names = Array.from(plan.sites.values(), (step) => propertyOf(step, step.action?.does?.calls?.playbook));
    for (const name of new Set(names)) {
      if (typeof name !== "string" || name.includes("{{")) continue;
      // The step that calls it says what is wrong, if the run gets that far.
      const child = await loader.load(name, { from: plan.file, cwd }).catch(() => undefined);
      const key = child?.file ?? name;
      if (child && !plans.has(key)) plans.set(key, compile(child, catalog.registry));
    }
  }
  return [...plans.values()].slice(1).map((plan) => describePlaybook(plan, host));
}
