import { CatalystError } from "@catalyst/definition";
import type { MarkedScript } from "@catalyst/definition/kit";
import type { Variable } from "./deliver.js";
import { followValues, type Source } from "./flow/follow.js";

export type Environment = Record<string, string | number | boolean>;

export function invalidValue(source: string, reason: string): CatalystError {
  const guidance = "Bash would run commands that it found there. Check the value, or compute with ${{ … }}.";
  return new CatalystError(`${source} ${reason}.`, "BashInvalidValue", guidance);
}

/** Throws if a value would run somewhere in the script. Gives a message if one would only in a bash older than 5.2. */
export function admit(script: MarkedScript, variables: Variable[], env: Environment): string | undefined {
  const values = new Map(variables.map(({ name, value }) => [name, value]));
  const sources: Source[] = [
    ...script.slots.map(({ marker, source }) => ({ variable: marker, label: source, value: values.get(marker) ?? "" })),
    ...Object.entries(env).map(([variable, value]) => ({
      variable,
      label: `${variable} in \`env\``,
      value: String(value),
      fromEnv: true,
    })),
  ];
  const labelOf = (index: number): string => (sources[index] as Source).label;
  const { hints, refusals, oldBashRefusals } = followValues(script, sources);
  for (const [index, reason] of refusals) throw invalidValue(labelOf(index), reason);

  // `validate` takes each placeholder for one word. A list moves the words after it, and perhaps into code.
  if (hints.size > 0 && sources.some(({ value }) => Array.isArray(value))) {
    const warned = followValues(
      script,
      sources.map(({ value: _value, ...source }) => source),
    ).hints;
    for (const [index, { kind, taker }] of hints) {
      if (kind === "code" && taker === "eval" && !warned.has(index)) {
        throw invalidValue(labelOf(index), "would reach `eval`, since a list has moved the arguments");
      }
    }
  }
  for (const [index, reason] of oldBashRefusals)
    return `${labelOf(index)} ${reason}. Bash 5.2 and later take it as text.`;
  return undefined;
}
