import {
  type ConfigProblem,
  type Host,
  isCatalystError,
  type SandboxRules,
  type SandboxSetting,
} from "@catalyst/definition";
import { availabilityOn, unavailable } from "./backends/choose.js";
import { parseHost } from "./network/hosts.js";
import { isOptional, rulesOf } from "./rules.js";

/** Finds a setting that is wrong, or that this machine cannot keep. */
export async function check(host: Host, setting: SandboxSetting, certain: boolean): Promise<ConfigProblem[]> {
  const at = ["sandbox"];
  try {
    for (const entry of rulesOf(setting).network) if (!entry.includes("{{")) parseHost(entry);
  } catch (error) {
    if (!isCatalystError(error)) throw error;
    return [{ ...error.toJSON(), at }];
  }
  if (isOptional(setting)) return [];
  const found = await availabilityOn(host);
  // A step that a condition may leave out is refused when the run gets to it.
  return found.available
    ? []
    : [
        {
          ...unavailable(found).toJSON(),
          at,
          severity: certain && (setting as SandboxRules).when === undefined ? "error" : "warning",
        },
      ];
}
