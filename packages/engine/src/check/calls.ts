import {
  type Address,
  type FlowDeeds,
  type InputParameter,
  isCatalystError,
  type LoadedPlaybook,
} from "@catalyst/definition";
import { didYouMean, isRecord, messageOf } from "@catalyst/definition/kit";
import { propertyOf } from "../plan/blocks.js";
import { valueAt } from "../plan/kinds.js";
import type { PlanStep } from "../plan/plan.js";
import { ourWordFor } from "../values/foreign-words.js";
import { argumentsOf, missingInput, resolveInput, unknownInputs } from "../values/inputs.js";
import { Scope } from "../values/scope.js";
import type { Checker } from "./checker.js";
import { holdsComputed } from "./config.js";
import { checkInputs } from "./declarations.js";
import { mentions } from "./names.js";

/** Commands that cannot write a file which they do not name. */
const PLAIN_COMMAND =
  /^\s*(#.*|(echo|printf|touch|true|false|:|exit|sleep|test|\[|mkdir|rm|cat|date|pwd|ls)(\s[^`$*]*)?|)$/;

/** Checks a step whose action is not in the registry: it must call one of the playbook's functions. */
export function checkFunctionCall(checker: Checker, step: PlanStep): void {
  const { action: name } = step.source;
  const { functions } = checker.plan;
  const called = functions.get(name);
  if (!called) {
    const known = [...Object.keys(checker.parts.catalog.registry), ...functions.keys()];
    const guidance =
      ourWordFor(name) ?? didYouMean(String(name), known, 'See "catalyst actions" for those that are installed.');
    checker.report([...step.address, "action"], {
      code: "UnknownAction",
      message: `There is no action "${name}".`,
      guidance,
    });
    return;
  }
  // A placeholder that is the whole config may give a map, a list or a scalar.
  if (typeof step.config === "string" && holdsComputed(step.config)) return;
  try {
    const place = (input: string): Address => {
      const position = called.inputs.findIndex((other) => other.name === input);
      return [
        ...step.address,
        "config",
        ...(isRecord(step.config) ? [input] : Array.isArray(step.config) ? [position] : []),
      ];
    };
    checkArguments(checker, step, name, called.inputs, argumentsOf(step.config, called.inputs, name), place);
  } catch (error) {
    if (!isCatalystError(error)) throw error;
    checker.report([...step.address, "config"], error);
  }
}

export function checkDefinition(checker: Checker, step: PlanStep, properties: NonNullable<FlowDeeds["defines"]>): void {
  const name = String(propertyOf(step, properties.name));
  const at = checker.configAddress(step, [properties.name]);
  const { definition: first, inputs = [] } = checker.plan.functions.get(name) ?? {};
  const guidance = "Give the function another name.";
  const action = checker.parts.catalog.registry[name];
  if (action && !action.yields)
    checker.report(at, { code: "FunctionShadowsAction", message: `"${name}" is already an action.`, guidance });
  else if (first && first !== step)
    checker.report(at, { code: "DuplicateFunction", message: `The function "${name}" is already defined.`, guidance });
  checkInputs(checker, inputs, checker.configAddress(step, [properties.inputs]));
}

/** Loads the playbook that a step calls and checks the call, where the file is known now. */
export async function checkChildCall(
  checker: Checker,
  step: PlanStep,
  properties: NonNullable<FlowDeeds["calls"]>,
  cwd: string | undefined,
): Promise<LoadedPlaybook | undefined> {
  const { parts, plan, findings } = checker;
  const name = propertyOf(step, properties.playbook);
  const inputs = propertyOf(step, properties.inputs) ?? {};
  if (typeof name !== "string" || name.includes("{{")) return undefined;
  const stem = name.replace(/^.*[\\/]/, "").replace(/\.\w+$/, "");
  const fileName = new RegExp(`(?<![\\w-])${stem.replace(/\W/g, "\\$&")}\\.(ya?ml|json|md|m?[jt]s)\\b`);
  // An earlier step names the file, and may well write it.
  if (findings.writers.some((writer) => mentions(writer, fileName))) return undefined;

  const at = checker.configAddress(step, [properties.playbook]);
  let child: LoadedPlaybook;
  try {
    const reference = String(parts.evaluator.value(name, { variables: new Scope() }, { kind: "path" }));
    child = await parts.loader.load(reference, { from: plan.file, cwd });
  } catch (error) {
    const { code, guidance } = isCatalystError(error) ? error : { code: "InvalidPlaybook", guidance: "" };
    const unsure = code === "PlaybookNotFound" && (cwd === undefined || findings.writers.some(mayWriteAnyFile));
    const message = `${messageOf(error)}${unsure ? " An earlier step will have to write it." : ""}`;
    checker.report(at, { code, message, guidance, severity: unsure ? "warning" : "error" });
    return undefined;
  }
  if (isRecord(inputs) && !child.diagnostics?.some(({ severity }) => severity === "error")) {
    checkArguments(checker, step, name, child.playbook.inputs ?? [], inputs, (input) =>
      checker.configAddress(step, [properties.inputs, input]),
    );
  }
  return child;
}

function checkArguments(
  checker: Checker,
  step: PlanStep,
  name: string,
  declared: readonly InputParameter[],
  given: Record<string, unknown>,
  place: (input: string) => Address,
): void {
  const inCall = <T extends { message: string }>(problem: T): T => ({
    ...problem,
    message: `In the call of "${name}": ${problem.message}`,
  });
  const strays = unknownInputs(
    declared.some(({ rest }) => rest) ? [] : Object.keys(given),
    declared.map((input) => input.name),
  );
  for (const problem of strays) checker.report(place(problem.input), inCall(problem), { key: true });
  for (const input of declared) {
    const value = Object.hasOwn(given, input.name) ? given[input.name] : undefined;
    if (value == null) {
      const misspelt = strays.some(({ meant }) => meant === input.name);
      if (input.required && input.default == null && !misspelt)
        checker.report([...step.address, "action"], inCall(missingInput(input)));
    } else if (!holdsComputed(value)) {
      const resolved = resolveInput(input, value, checker.parts.evaluator.validator);
      if (!("value" in resolved)) checker.report(place(input.name), inCall(resolved));
    }
  }
}

function mayWriteAnyFile({ action, config }: PlanStep): boolean {
  const kinds = Object.entries(action?.properties ?? {});
  const texts = (wanted: string): string[] =>
    kinds.flatMap(([key, kind]) => (kind === wanted ? String(valueAt(config, [key]) ?? "") : []));
  if (texts("code").length > 0)
    return texts("code").some(
      (code) => /\{\{/.test(code) || !code.split(/[\n;|&]/).every((line) => PLAIN_COMMAND.test(line)),
    );
  if (action?.primaryProperty === "path" && !action.agent) return texts("path").some((path) => path.includes("{{"));
  return action?.primaryProperty !== "url" || texts("path").some((path) => path.includes("{{"));
}
