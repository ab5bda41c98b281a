import {
  type ActionMetadata,
  type Playbook,
  type PlaybookStep,
  STEP_KEYS,
  YIELDING_STEP_KEYS,
} from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";

/** These say which step it is or what is within it, so no default can give them. */
export const NOT_DEFAULTABLE: readonly string[] = ["name", "dependsOn", "gates"];

/** Whether a key of an action's defaults is a step's key, and not one of its config. */
export function isDefaultOfStep(key: string, action: ActionMetadata | undefined): boolean {
  const { properties = {}, additionalProperties } = action?.configSchema ?? {};
  if (Object.hasOwn(properties, key) || Object.hasOwn(action?.properties ?? {}, key)) return false;
  const yields = (YIELDING_STEP_KEYS as readonly string[]).includes(key) && (!action || additionalProperties === false);
  return yields || (STEP_KEYS as readonly string[]).includes(key);
}

/** A step with the keys that its action's defaults add, and the config that they add. */
export function withDefaults(
  source: PlaybookStep,
  action: ActionMetadata | undefined,
  defaults: Playbook["defaults"],
): { source: PlaybookStep; config?: Record<string, unknown> } {
  const own = isRecord(defaults) && Object.hasOwn(defaults, source.action) ? defaults[source.action] : undefined;
  if (!isRecord(own)) return { source };
  const entries = Object.entries(own).filter(
    ([key]) => !(NOT_DEFAULTABLE.includes(key) && isDefaultOfStep(key, action)),
  );
  const keys = entries.filter(([key]) => isDefaultOfStep(key, action));
  const config = entries.filter((entry) => !keys.includes(entry));
  return {
    source: mergeConfig(Object.fromEntries(keys), source) as PlaybookStep,
    config: config.length > 0 ? Object.fromEntries(config) : undefined,
  };
}

/** What is given wins. Maps of variables or headers are joined, name by name. */
export function mergeConfig(defaults: Record<string, unknown>, given: unknown): unknown {
  if (!isRecord(given)) return given ?? defaults;
  const merged = { ...defaults };
  for (const [key, value] of Object.entries(given)) {
    const base = defaults[key];
    const joins = (key === "env" || key === "headers") && isRecord(base) && isRecord(value);
    if (value !== undefined) merged[key] = joins ? { ...base, ...value } : value;
  }
  return merged;
}
