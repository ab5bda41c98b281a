import { type Address, type ConfigProblem, isCatalystError, type Segment } from "@catalyst/definition";
import { isRecord, messageOf } from "@catalyst/definition/kit";
import { compileValidator } from "../parts/validator.js";
import { kindsOf, visitConfig, withValueAt } from "../plan/kinds.js";
import type { PlanStep } from "../plan/plan.js";
import { coerce } from "../values/coerce.js";
import { configProblems } from "../values/config-problems.js";
import type { Checker } from "./checker.js";
import type { Names } from "./names.js";
import { checkValue } from "./text.js";

/** Checks a step's config against its action's schema and own check. `afterRound` is what a deferred condition sees. */
export async function checkConfig(checker: Checker, step: PlanStep, names: Names, afterRound: Names): Promise<void> {
  const { action, source } = step;
  const config = coerce(step.config, action?.configSchema, false);
  const code = new Map<string, { at: Address; segments: Segment[] }>();
  let sound = true;
  visitConfig(config, kindsOf(action), (value, kind, at) => {
    const segments = checkValue(
      checker,
      value,
      kind,
      checker.configAddress(step, at),
      kind === "deferred" ? afterRound : names,
    );
    if (kind === "code" && segments) code.set(at.join("."), { at, segments });
    else if (kind === "code") sound = false;
  });
  if (!action) return;

  try {
    await compileValidator(source.action, action);
  } catch (error) {
    if (!isCatalystError(error)) throw error;
    return checker.report([...step.address, "action"], error);
  }
  const problems = configProblems(source.action, action, config, isComputed);
  for (const problem of problems) {
    const whole = problem.at.length === 0 && !problem.key;
    checker.report(whole ? [...step.address, "action"] : checker.configAddress(step, problem.at), problem, {
      key: problem.key,
    });
  }
  // An unknown property does not stand in the way of the action's own check.
  if (!action.hasCheck || !sound || problems.some(({ code: kind }) => kind !== "UnknownProperty")) return;

  let parted = config;
  for (const { at, segments } of code.values()) {
    const parts = segments.map((segment) =>
      segment.kind === "text" ? { text: segment.text } : { source: segment.source, raw: segment.raw },
    );
    parted = withValueAt(parted, at, { parts });
  }
  for (const problem of await ownProblems(step, parted)) {
    const { at = [], part, offset = 0, length } = problem;
    const segment = part === undefined ? undefined : code.get(at.join("."))?.segments[part];
    const inText = segment?.kind === "text";
    const pinpoint = segment && {
      offset: segment.offset + (inText ? offset : 0),
      length: inText ? length : segment.source.length,
    };
    checker.report(at.length > 0 ? checker.configAddress(step, at) : [...step.address, "action"], problem, pinpoint);
  }
}

/** Text with a placeholder has its type only at run time, and is checked then. */
export function isComputed(value: unknown): boolean {
  return typeof value === "string" && /\{\{|\b(xe|temp|catalyst):\/\//.test(value);
}

export function holdsComputed(value: unknown): boolean {
  return isComputed(value) || ((Array.isArray(value) || isRecord(value)) && Object.values(value).some(holdsComputed));
}

async function ownProblems({ action, source }: PlanStep, config: unknown): Promise<ConfigProblem[]> {
  try {
    return (await (await action?.load())?.check?.(config as never)) ?? [];
  } catch (error) {
    const message = `The action "${source.action}" could not check this step: ${messageOf(error)}`;
    return [{ code: "CheckFailed", severity: "warning", message, guidance: "Report this to the action's author." }];
  }
}
