import type { Outcome } from "@catalyst/definition";
import { isRecord, stringifyJson } from "@catalyst/definition/kit";
import type { Plan, PlanStep } from "../plan/plan.js";
import type { Task } from "../run/frame.js";

/** Whether a step that succeeded gave `false`. A function or a playbook that returns it gives `{result: false}`. */
export function saysNo({ action }: PlanStep, outcome: Outcome): boolean {
  const value = outcome.status === "completed" || outcome.status === "returned" ? outcome.value : undefined;
  if (value === false) return true;
  return (
    (!action || action.flow === true) && isRecord(value) && value.result === false && Object.keys(value).length === 1
  );
}

/** Within a gate, a check that gives `false` fails, unless the playbook reads its value and so decides for itself. */
export function withinGate({ step, path, frame }: Task, outcome: Outcome): Outcome {
  const { action, source } = step;
  if (outcome.status !== "completed" || action?.does?.sets || !saysNo(step, outcome)) return outcome;
  if (source.name !== undefined && isRead(frame.plan, source.name)) return outcome;
  const error = { code: "GateFailed", message: `"${source.name ?? path}" gave false.`, guidance: "", step: path };
  return { status: "failed", error, value: outcome.value };
}

function isRead({ sites }: Plan, name: string): boolean {
  const word = new RegExp(`(?<![\\w-])${name.replace(/\W/g, "\\$&")}(?![\\w-])`);
  return [...sites.values()].some(
    ({ config, source }) => source.name !== name && word.test(stringifyJson([config, source.when])),
  );
}
