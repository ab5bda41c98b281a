import { CatalystError, type Environment, textOf } from "@catalyst/definition";
import type { EnvVariables } from "../parts/environment.js";
import type { Frame } from "../run/frame.js";
import type { Variables } from "../values/scope.js";

/** A frame's environment with an authored `env` over it. A `literal` one was given as data. */
export function withEnv(
  frame: Frame,
  env: Environment,
  variables: Variables,
  { literal }: { literal?: boolean } = {},
): Frame["env"] {
  const { run } = frame;
  const trace = new Set([...frame.env.trace, ...(literal ? frame.trace : [])]);
  const values: Record<string, string | undefined> = { ...frame.env.values };
  try {
    for (const [name, authored] of Object.entries(env)) {
      const value = literal ? authored : run.parts.evaluator.value(authored, run.reading(variables, trace));
      values[name] = authored === null ? undefined : textOf(value);
      if (!values[name]?.includes("\0")) continue;
      throw new CatalystError(
        `The variable ${name} would hold a NUL character.`,
        "InvalidEnv",
        "Pass such data through a file.",
      );
    }
  } catch (error) {
    for (const id of trace) frame.trace.add(id);
    throw error;
  }
  return { values, authored: new Set([...frame.env.authored, ...Object.keys(env)]), trace };
}

/** A frame's environment with a child playbook's files under it, since what a caller sets wins over a file. */
export function withFiles({ env }: Frame, fromFiles: EnvVariables): Frame["env"] {
  return { ...env, values: { ...fromFiles, ...env.values } };
}
