import { type ActionMetadata, CatalystError } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { kindsOf, visitConfig, withValueAt } from "../plan/kinds.js";
import { coerce } from "./coerce.js";
import { configProblems } from "./config-problems.js";
import { durationOf } from "./evaluator.js";

/** Bends an evaluated config to its action's schema, and throws if it does not fit. A `literal` one was given as data. */
export function checkedConfig(
  name: string,
  action: ActionMetadata | undefined,
  evaluated: unknown,
  { literal }: { literal?: boolean } = {},
): unknown {
  const kinds = kindsOf(action);
  // The schema describes code as the text that an author writes.
  let plain = evaluated;
  const restored: [at: readonly (string | number)[], value: unknown][] = [];
  if (kinds) {
    visitConfig(evaluated, kinds, (value, kind, at) => {
      if (kind === "duration" && literal) restored.push([at, durationOf(value)]);
      if (kind !== "code" || !isRecord(value) || !Array.isArray(value.parts)) return;
      plain = withValueAt(plain, at, "code");
      restored.push([at, value]);
    });
  }
  let config = coerce(plain, action?.configSchema, true);
  const problem = action && configProblems(name, action, config)[0];
  if (problem) throw new CatalystError(problem.message, "InvalidConfig", problem.guidance);
  for (const [at, value] of restored) config = withValueAt(config, at, value);

  return config;
}
