import { type Address, type Environment, isCatalystError } from "@catalyst/definition";
import { type EnvVariables, readEnvFiles } from "../parts/environment.js";
import type { Checker } from "./checker.js";
import type { Names } from "./names.js";
import { checkValue } from "./text.js";

/** Checks an `env`, and gives the variables that hold within it. */
export function checkEnv(
  checker: Checker,
  env: Environment | undefined,
  at: Address,
  names: Names,
  outer: EnvVariables,
): EnvVariables {
  if (env === undefined) return outer;
  const within = { ...outer };
  for (const [name, value] of Object.entries(env)) {
    checkValue(checker, value, undefined, [...at, name], names);
    within[name] = value === null ? undefined : String(value);
    if (/^[^=\0]+$/.test(name)) continue;
    const problem = {
      code: "InvalidEnv",
      message: `"${name}" cannot be a variable's name.`,
      guidance: "Write NAME: value.",
    };
    checker.report([...at, name], problem, { key: true });
  }
  return within;
}

/** Reads the playbook's files of variables, where the machine is looked at. */
export function checkEnvFiles(checker: Checker, outer: EnvVariables): EnvVariables {
  const { host } = checker.parts;
  let variables: EnvVariables = {};
  for (const [index, file] of checker.options.machine ? (checker.plan.playbook.envFile ?? []).entries() : []) {
    try {
      variables = { ...variables, ...readEnvFiles(host, [file], { required: true }) };
    } catch (error) {
      if (!isCatalystError(error)) throw error;
      // Such a file is usually kept out of git, and CI sets the variables themselves.
      const absent = error.code === "EnvFileMissing";
      checker.report(["envFile", index], { ...error.toJSON(), severity: absent ? "warning" : checker.options.machine });
    }
  }
  return { ...variables, ...outer };
}
