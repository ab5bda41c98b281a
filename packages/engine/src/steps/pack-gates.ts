import { stringifyJson } from "@catalyst/definition/kit";
import type { Inherited } from "../invoke/chain.js";
import { traceOf } from "../journal/references.js";
import type { Task } from "../run/frame.js";
import { Traced } from "../values/scope.js";

/** All that it takes to run a step's gates later, when the scopes around that step are gone. */
export interface PackedGates {
  file?: string;
  site: string;
  cwd: string;
  /** What the playbook has set. Null is a variable that it has taken away. */
  env: Record<string, string | null>;
  variables: Record<string, unknown>;
  inherited?: Inherited;
}

export function packGates({ step, frame, scope, gatedValue, gateEnv }: Task): PackedGates | undefined {
  if (!step.gates) return undefined;
  const { plan, trace } = frame;
  const functions = Array.from(plan.functions.values(), ({ definition }) => definition.source);
  // A script reads variables too, so a name counts wherever it stands.
  const text = stringifyJson([step.source.gates, functions]);
  const variables: Record<string, unknown> = {};
  for (const name of scope.names().filter((one) => text.includes(one))) {
    const held = scope.held(name);
    if (held instanceof Traced) traceOf(held.stored, trace);
    variables[name] = scope.get(name);
  }
  const { name } = step.source;
  if (name !== undefined && text.includes(name)) variables[name] = gatedValue;

  const { values, authored, trace: inEnv } = gateEnv ?? frame.env;
  for (const id of inEnv) trace.add(id);
  const env = Object.fromEntries(Array.from(authored, (variable) => [variable, values[variable] ?? null]));
  return { file: plan.file, site: step.site, cwd: frame.cwd, env, variables, inherited: frame.inherited };
}
