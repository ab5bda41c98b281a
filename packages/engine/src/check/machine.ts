import type { Address } from "@catalyst/definition";
import type { EnvVariables } from "../parts/environment.js";
import type { PlanStep } from "../plan/plan.js";
import type { Checker } from "./checker.js";
import type { Place } from "./place.js";

/** Checks that this machine has what a step's action needs. Only a step that is certain to run refuses the run. */
export async function checkDependencies(checker: Checker, step: PlanStep, { certain, env }: Place): Promise<void> {
  const { action: name } = step.source;
  const { missing } = checker.findings;
  const { dependencies } = step.action ?? {};
  const key = `${name} ${certain}`;
  if (!checker.options.machine || !dependencies || missing.has(key)) return;
  const problems = missing.get(`${name} ${!certain}`) ?? checker.parts.dependencies.missing(dependencies, env);
  missing.set(key, problems);
  for (const problem of await problems)
    report(checker, [...step.address, "action"], "MissingDependency", problem, certain);
}

export function checkSecrets(checker: Checker, certain: boolean, fromFiles: EnvVariables): void {
  for (const [index, name] of (checker.plan.playbook.secrets ?? []).entries()) {
    checker.findings.secrets.add(name);
    if (!checker.options.machine || checker.parts.host.env[name] || fromFiles[name]) continue;
    report(checker, ["secrets", index], "SecretMissing", `The secret ${name} is not set in the environment.`, certain);
  }
}

function report(checker: Checker, at: Address, code: string, message: string, certain: boolean): void {
  const guidance = certain ? "Provide it before the run." : "The run fails if it gets this far without it.";
  checker.report(at, { code, message, guidance, severity: certain ? checker.options.machine : "warning" });
}
