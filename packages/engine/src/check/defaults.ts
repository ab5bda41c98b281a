import { didYouMean, isRecord } from "@catalyst/definition/kit";
import { isDefaultOfStep, NOT_DEFAULTABLE } from "../plan/defaults.js";
import type { Checker } from "./checker.js";

/** Checks what `defaults` are for. Their values are checked with each step that takes them. */
export function checkDefaults(checker: Checker): void {
  const { playbook, functions } = checker.plan;
  const { registry } = checker.parts.catalog;
  for (const [name, defaults] of Object.entries(playbook.defaults ?? {})) {
    const at = ["defaults", name];
    if (!registry[name] && !functions.has(name)) {
      const guidance = didYouMean(
        name,
        Object.keys(registry),
        "Put defaults under an action's name, as in {bash: {strict: true}}.",
      );
      checker.report(at, { code: "UnknownAction", message: `There is no action "${name}".`, guidance }, { key: true });
    } else if (!isRecord(defaults)) {
      checker.report(at, {
        code: "WrongType",
        message: `The defaults of ${name} must be a map.`,
        guidance: "Give config and step keys.",
      });
    } else {
      for (const key of NOT_DEFAULTABLE.filter((one) => one in defaults && isDefaultOfStep(one, registry[name]))) {
        const problem = {
          code: "InvalidDefault",
          message: `"${key}" cannot have a default.`,
          guidance: "Give it to each step.",
        };
        checker.report([...at, key], problem, { key: true });
      }
    }
  }
}
