import type { LoadedPlaybook, OutlineBlock, OutlineStep, PlaybookOutline } from "@catalyst/definition";
import { isNumeric, isRecord } from "@catalyst/definition/kit";
import { valueAt } from "./kinds.js";
import { type Block, blocksOf, type Plan, type PlanStep } from "./plan.js";

export function outlineOf(plan: Plan, locate?: LoadedPlaybook["locate"]): PlaybookOutline {
  const block = ({ slot, steps, owner, traits }: Block): OutlineBlock => {
    const [, at] = /^catch\.(\d+)\.steps$/.exec(slot) ?? [];
    const code = owner ? valueAt(owner.config, ["catch", Number(at), "code"]) : plan.catch[Number(at)]?.code;
    const label = at === undefined ? slot : `catch ${code ?? "default"}`.replace(/ default$/, "");
    return { slot, label, traits, steps: steps.map(step) };
  };
  const step = (planned: PlanStep): OutlineStep => {
    const { site, config, action, address } = planned;
    const { name, label, when, dependsOn } = planned.source;
    const primary = isRecord(config) ? config[action?.primaryProperty ?? ""] : config;
    return {
      site,
      action: planned.source.action,
      name,
      label: label === undefined ? undefined : String(label),
      effect: !!action && !action.flow,
      does: action?.does,
      config,
      when,
      dependsOn,
      summary: typeof primary === "string" || isNumeric(primary) ? String(primary).trim() : undefined,
      line: locate?.(address)?.line,
      blocks: blocksOf(planned).map(block),
    };
  };
  const blocks = [plan.steps, plan.gates, ...plan.catch.map(({ steps }) => steps), plan.finally];
  const { name, reviewers } = plan.playbook;
  return { name, file: plan.file, reviewers, blocks: blocks.flatMap((inner) => (inner ? block(inner) : [])) };
}
