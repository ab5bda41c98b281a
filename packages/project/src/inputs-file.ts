import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { CatalystError, type InputParameter } from "@catalyst/definition";
import { isRecord, messageOf } from "@catalyst/definition/kit";
import type { Readers } from "./readers.js";

/** The inputs in a JSON, YAML or .env file. The path `-` is stdin. */
export async function readInputsFile(
  path: string,
  declared: readonly InputParameter[],
  { decodeText, parseData }: Readers,
  warn: (message: string) => void = () => {},
): Promise<[string, unknown][]> {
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
    return readEnv(text, file, declared, warn);

  const { value } = parseData(bytes, { file, bigIntegers: true });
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
async function readEnv(
  text: string,
  file: string,
  declared: readonly InputParameter[],
  warn: (message: string) => void,
): Promise<[string, unknown][]> {
  const { parse } = await import("dotenv");
  const values = parse(text);
  // The parser passes over a line that it cannot read.
  const unquoted = text.replace(
    /=\s*(["'`])(?:\\\1|(?!\1)[\s\S])*\1/g,
    (quoted) => `=${quoted.replace(/[^\n]/g, "").replaceAll("\n", "\n#")} `,
  );
  const stray = unquoted.split("\n").findIndex((line) => !/^\s*(#|$|(export\s+)?[\w.-]+\s*(=|:\s))/.test(line));
  if (stray !== -1)
    throw new CatalystError(
      `Line ${stray + 1} of ${file} is not NAME=value.`,
      "InvalidInputs",
      "Correct the line, or begin it with #.",
    );
  for (const [index, line] of unquoted.split("\n").entries()) {
    const [, name] = /^\s*(?:export\s+)?([\w.-]+)\s*(?:=|:\s)(?:[^#]*[^#\s])?#/.exec(line) ?? [];
    if (name === undefined) continue;
    // The value is not shown, since it may be a secret.
    warn(`Line ${index + 1} of ${file}: the value of ${name} ends at its "#". Put it in quotes to keep the rest.`);
  }
  const plain = (name: string): string => name.toLowerCase().replaceAll("_", "-");
  const names = declared.map(({ name }) => name);
  return Object.entries(values).map(([key, value]) => [
    names.includes(key) ? key : (names.find((name) => plain(name) === plain(key)) ?? key),
    value,
  ]);
}
