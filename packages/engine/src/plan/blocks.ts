import type { ActionMetadata, Address, BlockTraits } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { valueAt } from "./kinds.js";
import type { Block, PlanStep } from "./plan.js";

export const CATCH_BLOCK: BlockTraits = { catches: true, locals: ["$error"] };
export const FINALLY_BLOCK: BlockTraits = { always: true, locals: ["$error"] };

/** What a flow declares of the block at this place in its config. */
export function declaredAt({ blocks = {} }: ActionMetadata, at: Address): BlockTraits | undefined {
  const fits = (keys: string[]): boolean =>
    keys.length === at.length && keys.every((key, index) => key === "*" || key === String(at[index]));
  return Object.entries(blocks).find(([path]) => fits(path.split(".")))?.[1];
}

/** The authored value of the property that a trait names. */
export function propertyOf(step: PlanStep | undefined, property: string | undefined): unknown {
  return property === undefined ? undefined : valueAt(step?.config, [property]);
}

/** Whether the step leaves the world as it finds it. */
export function onlyReads({ action, config }: PlanStep): boolean {
  if (!action?.readOnly) return false;
  return action.writesWith === undefined || (isRecord(config) && config[action.writesWith] === undefined);
}

/** Whether the writes of its steps are known to stay within it. */
export function isIsolated({ traits, owner }: Block): boolean {
  return traits?.isolated === true || typeof propertyOf(owner, traits?.atOnce) === "number";
}

/** The variables that its flow gives its steps. A name may be text with placeholders. */
export function localsOf({ traits, owner }: Block): string[] {
  return (traits?.locals ?? []).flatMap((local) => {
    const name = typeof local === "string" ? local : (propertyOf(owner, local.from) ?? local.default);
    return name === undefined ? [] : String(name);
  });
}

export function isParallel({ traits }: Block): boolean {
  return traits?.parallel === true;
}

/** Whether a flow picks among its blocks by a condition. */
export function choosesBlock(action: ActionMetadata | undefined): boolean {
  return Object.values(action?.blocks ?? {}).some(({ when, unless }) => (when ?? unless) !== undefined);
}
