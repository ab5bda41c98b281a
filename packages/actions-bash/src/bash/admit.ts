import { CatalystError } from "@catalyst/definition";
import type { MarkedScript } from "@catalyst/definition/kit";
import type { OldBashRefusal, Variable } from "./deliver.js";
import { followValues, type Source } from "./flow/follow.js";

export type Environment = Record<string, string | number | boolean>;

const DECLARES_MAP = /\b(?:declare|local|typeset|readonly)(?:\s+[-+]\w+)*\s+-\w*A/;

export function invalidValue(source: string, reason: string): CatalystError {
  const guidance = "Bash would run commands that it found there. Check the value, or compute with ${{ … }}.";
  return new CatalystError(`${source} ${reason}.`, "BashInvalidValue", guidance);
}

/** Throws if a value would run somewhere in the script. Gives a refusal if one would only in an older bash. */
export function admit(script: MarkedScript, variables: Variable[], env: Environment): OldBashRefusal | undefined {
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
    return { version: 502, message: `${labelOf(index)} ${reason}. Bash 5.2 and later take it as text.` };
  // Bash 3.2 goes on after a failed `declare -A`, and then reads each key as arithmetic.
  const risky = DECLARES_MAP.test(script.text) && sources.find(({ value }) => /[`(]/.test(String(value)));
  if (!risky) return undefined;
  const message = `This bash has no associative arrays, and could run ${risky.label} as a key. The script needs bash 4.`;
  return { version: 400, message };
}
