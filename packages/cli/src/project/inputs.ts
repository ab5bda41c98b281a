import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { CatalystError, type InputParameter } from "@catalyst/definition";
import { isRecord, messageOf } from "@catalyst/definition/kit";
import { decodeText, parseData } from "@catalyst/yaml/internal";

export interface InputFlags {
  input?: string[];
  inputs?: string;
}

/** The inputs that `--inputs` and `-i` give. `-i` wins, and repeating it adds to a list. */
export async function givenInputs(
  flags: InputFlags,
  declared: readonly InputParameter[] = [],
): Promise<Record<string, unknown>> {
  const inputs = new Map(flags.inputs === undefined ? [] : await readInputs(flags.inputs, declared));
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

async function readInputs(path: string, declared: readonly InputParameter[]): Promise<[string, unknown][]> {
  const file = path === "-" ? "stdin" : path;
  let bytes: Buffer;
  try {
    bytes = path === "-" ? await buffer(process.stdin) : readFileSync(path);
  } catch (error) {
    throw new CatalystError(
      `The inputs file "${file}" cannot be read: ${messageOf(error)}`,
      "InputsUnreadable",
      "Check its path.",
      error,
    );
  }
  const text = decodeText(bytes);
  const looksLikeEnv = /^(?:\s*(?:#.*)?\n)*\s*(?:export\s+)?[\w.-]+\s*=/.test(text);
  if (!/\.(json|ya?ml)$/i.test(path) && (looksLikeEnv || /(^|\.)env($|\.)/i.test(basename(path))))
    return readEnv(text, file, declared);

  const { value } = parseData(bytes, { file });
  if (value === null || value === undefined) return [];
  if (!isRecord(value))
    throw new CatalystError(
      `The inputs in ${file} are not a map.`,
      "InvalidInputs",
      'Give JSON or YAML such as {"name": "value"}, or lines such as NAME=value.',
    );
  // A text input keeps what was typed: 1.30 is not 1.3, and 007 is not 7.
  const asTyped = parseData(bytes, { file, scalarsAsText: true }).value as Record<string, unknown>;
  return Object.entries(value).map(([name, inner]) => [
    name,
    inner === null || typeof inner === "object" ? inner : asTyped[name],
  ]);
}

/** `DRY_RUN` gives the input `dry-run`. */
async function readEnv(text: string, file: string, declared: readonly InputParameter[]): Promise<[string, unknown][]> {
  const { parse } = await import("dotenv");
  const values = parse(text);
  // The parser passes over a line that it cannot read.
  const unquoted = text.replace(
    /=\s*(["'`])(?:\\\1|(?!\1)[\s\S])*\1/g,
    (quoted) => `=${quoted.replace(/[^\n]/g, "").replaceAll("\n", "\n#")}`,
  );
  const stray = unquoted.split("\n").findIndex((line) => !/^\s*(#|$|(export\s+)?[\w.-]+\s*(=|:\s))/.test(line));
  if (stray !== -1)
    throw new CatalystError(
      `Line ${stray + 1} of ${file} is not NAME=value.`,
      "InvalidInputs",
      "Correct the line, or begin it with #.",
    );
  const plain = (name: string): string => name.toLowerCase().replaceAll("_", "-");
  const names = declared.map(({ name }) => name);
  return Object.entries(values).map(([key, value]) => [
    names.includes(key) ? key : (names.find((name) => plain(name) === plain(key)) ?? key),
    value,
  ]);
}
