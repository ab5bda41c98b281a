import type { ActionClass, ActionTraits, PropertyKind } from "./action-metadata.js";
import { isRecord } from "./value.js";

/** What an action's class declares with its statics. Inherited ones count. */
export function traitsOf(statics: ActionTraits | ActionClass, kind: "effect" | "flow"): ActionTraits {
  const { primaryProperty, dependencies, idempotent, readOnly, agent, setsVariables, setsWith, quiet, yields } =
    statics;
  // A class that is older than these two traits may have statics of the same names for its own use.
  const blocks = kind === "flow" && isRecord(statics.blocks) ? statics.blocks : undefined;
  const does = kind === "flow" && isRecord(statics.does) ? statics.does : undefined;
  const steps = Object.keys(blocks ?? {}).map((key): [string, PropertyKind] => [key, "steps"]);
  const properties = blocks ? { ...statics.properties, ...Object.fromEntries(steps) } : statics.properties;
  return {
    primaryProperty,
    dependencies,
    idempotent,
    readOnly,
    writesWith: typeof statics.writesWith === "string" ? statics.writesWith : undefined,
    agent,
    setsVariables,
    setsWith,
    quiet,
    yields: yields === true || undefined,
    properties,
    blocks,
    does,
  };
}
