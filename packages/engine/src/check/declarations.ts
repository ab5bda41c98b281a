import type { Address, InputParameter } from "@catalyst/definition";
import { INPUT_TYPES } from "@catalyst/definition";
import { didYouMean, messageOf } from "@catalyst/definition/kit";
import { resolveInput } from "../values/inputs.js";
import { OUTPUT_TYPES } from "../values/outputs.js";
import type { Checker } from "./checker.js";
import { holdsComputed } from "./config.js";
import type { Names } from "./names.js";
import { reportSyntax } from "./text.js";

/** Checks the inputs of a playbook or a function. */
export function checkInputs(checker: Checker, inputs: readonly InputParameter[], at: Address): void {
  const { evaluator } = checker.parts;
  const seen = new Set<string>();
  for (const [index, input] of inputs.entries()) {
    const { name, type, validation = [] } = input;
    const before = checker.findings.diagnostics.length;
    if (seen.has(name)) {
      checker.report([...at, index, "name"], {
        code: "DuplicateInput",
        message: `Another input is already named "${name}".`,
        guidance: "Remove one.",
      });
    }
    seen.add(name);
    if (type !== undefined && !INPUT_TYPES.includes(type)) {
      const guidance = didYouMean(String(type), INPUT_TYPES, `Use one of ${INPUT_TYPES.join(", ")}.`);
      checker.report([...at, index, "type"], {
        code: "InvalidInput",
        message: `"${type}" is not a type of input.`,
        guidance,
      });
    }
    for (const [place, rule] of validation.entries()) {
      const ruleAt = [...at, index, "validation", place];
      try {
        if (rule.type === "Regex") new RegExp(rule.pattern);
        if (rule.type === "Custom") evaluator.ruleExpression(rule.script);
      } catch (error) {
        if (rule.type === "Custom") reportSyntax(checker, error, [...ruleAt, "script"]);
        else
          checker.report([...ruleAt, "pattern"], {
            code: "InvalidRegex",
            message: `${messageOf(error)}.`,
            guidance: "Patterns are JavaScript's.",
          });
      }
    }
    if (input.default == null || holdsComputed(input.default) || checker.findings.diagnostics.length > before) continue;
    const resolved = resolveInput(input, input.default, evaluator.validator);
    if ("value" in resolved) continue;
    // A run that gives the input is not hurt by it.
    checker.report([...at, index, "default"], { ...resolved, code: "InvalidDefault", severity: "warning" });
  }
}

/** `names` is all that may be set by the end. */
export function checkOutputs(checker: Checker, names: Names): void {
  const { playbook, sites } = checker.plan;
  const returns = "execute" in playbook || [...sites.values()].some(({ action }) => action?.does?.ends === "returned");
  for (const [name, type] of Object.entries(playbook.outputs ?? {})) {
    const misspelt = Object.hasOwn(OUTPUT_TYPES, String(type).toLowerCase())
      ? ""
      : didYouMean(String(type), Object.keys(OUTPUT_TYPES));
    if (misspelt) {
      checker.report(["outputs", name], {
        code: "UnknownOutputType",
        message: `"${type}" is not a type, so nothing is checked.`,
        guidance: misspelt,
        severity: "warning",
      });
    }
    if (returns || names.open || names.has(name)) continue;
    const guidance = didYouMean(
      name,
      names.all(),
      `Set it with \`var: ${name}\`, name a step so, or give it in a \`return\`.`,
    );
    checker.report(
      ["outputs", name],
      {
        code: "MissingOutput",
        message: `Nothing sets the output "${name}", so the run will fail at its end.`,
        guidance,
        severity: "warning",
        hint: names.undeclared !== undefined,
      },
      { key: true },
    );
  }
}
