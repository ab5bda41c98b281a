import { CatalystError, type InputParameter } from "@catalyst/definition";
import { readInputsFile } from "@catalyst/project";
import { READERS } from "../compose/formats.js";
import { printable, stderr } from "../terminal/io.js";

export interface InputFlags {
  input?: string[];
  inputs?: string;
}

/** The inputs that `--inputs` and `-i` give. `-i` wins, and repeating it adds to a list. */
export async function givenInputs(
  flags: InputFlags,
  declared: readonly InputParameter[] = [],
): Promise<Record<string, unknown>> {
  const warn = (message: string): void => stderr.line(`${stderr.colors.yellow("warning")} ${printable(message)}`);
  const inputs = new Map(flags.inputs === undefined ? [] : await readInputsFile(flags.inputs, declared, READERS, warn));
  const typed = new Map<string, string[]>();
  for (const pair of flags.input ?? []) {
    const at = pair.indexOf("=");
    // What was typed is not repeated, since it may be a secret.
    if (at < 1)
      throw new CatalystError("An input is not written as name=value.", "InvalidUsage", "Write -i name=value.");
    const name = pair.slice(0, at);
    typed.set(name, [...(typed.get(name) ?? []), pair.slice(at + 1)]);
  }
  for (const [name, values] of typed) {
    const isList = declared.some((input) => input.name === name && input.type === "list");
    inputs.set(name, isList && values.length > 1 ? values : values.at(-1));
  }
  return Object.fromEntries(inputs);
}
