import { ErrorAction } from "@catalyst/definition";
import { propertyOf } from "../plan/blocks.js";
import type { PlanStep } from "../plan/plan.js";
import { ruleFor } from "../plan/policy.js";
import { booleanFrom } from "../values/coerce.js";
import type { Checker } from "./checker.js";

const LETS_PASS: ErrorAction[] = [ErrorAction.Continue, ErrorAction.SilentlyContinue, ErrorAction.Ignore];

/** Finds a gate that passes whatever its step did. */
export function checkGate(checker: Checker, gate: PlanStep): void {
  const [key, why] = whyItPasses(gate) ?? [];
  if (!key) return;
  checker.report([...gate.address, key], {
    code: "GateCannotFail",
    message: `This gate cannot fail, since ${why}.`,
    guidance: "A gate must fail or give false when the work is wrong. Otherwise make it a step of its own.",
    severity: "warning",
    hint: true,
  });
}

function whyItPasses(gate: PlanStep): [key: string, why: string] | undefined {
  const { source, action, nested } = gate;
  if (constantOf(source.when) === false) return ["when", "it never runs"];
  const conditions = Object.entries(action?.properties ?? {}).flatMap(([key, kind]) =>
    kind === "condition" ? key : [],
  );
  // An action that only reads may still give false.
  if (!action?.readOnly && LETS_PASS.includes(ruleFor(source.errorPolicy, "default").action))
    return ["errorPolicy", "its errors are let pass"];
  if (action?.quiet && conditions.length === 0) return ["action", "it only logs"];
  if (action?.quiet && conditions.every((key) => constantOf(propertyOf(gate, key))))
    return ["config", "its condition is always true"];
  if (action?.does?.waits === "time") return ["action", "it only waits"];
  const inner = nested.flatMap(({ block }) => block.steps);
  const onlyRuns = nested.every(({ block }) => block.traits && !(block.traits.repeats && !block.traits.over));
  if (inner.length > 0 && onlyRuns && inner.every((step) => whyItPasses(step)))
    return ["action", "none of its steps can"];
  return undefined;
}

function constantOf(condition: unknown): boolean | undefined {
  return typeof condition === "string"
    ? booleanFrom(condition)
    : typeof condition === "boolean"
      ? condition
      : undefined;
}
