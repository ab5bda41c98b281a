import { CatalystError, type InputParameter, isCatalystError, type ValidationExecutor } from "@catalyst/definition";
import {
  didYouMean,
  isNumeric,
  isRecord,
  messageOf,
  nearest,
  parseJson,
  stringifyJson,
} from "@catalyst/definition/kit";
import { booleanFrom, numberFrom } from "./coerce.js";
import { toData, typeName } from "./data.js";

export interface InputProblem {
  input: string;
  code: string;
  message: string;
  guidance: string;
  /** The declared input that an unknown one is most likely a misspelling of. */
  meant?: string;
}

const WANTED = {
  string: "text",
  number: "a number",
  boolean: "true or false",
  list: "a list",
  object: "a map",
};
const HINTS = {
  list: ' Write it as JSON, such as ["a","b"], or as a,b.',
  object: ' Write it as JSON, such as {"a":1}.',
};

/** Applies defaults, types, transforms and rules to the inputs of a playbook or a function. */
export function resolveInputs(
  declared: readonly InputParameter[],
  given: Readonly<Record<string, unknown>>,
  validator: ValidationExecutor,
): { values: Record<string, unknown>; problems: InputProblem[] } {
  const names = declared.map(({ name }) => name);
  const rest = declared.find((input) => input.rest);
  const problems = rest ? [] : unknownInputs(Object.keys(given), names);
  const values: [string, unknown][] = [];
  for (const input of declared) {
    const own = Object.hasOwn(given, input.name) ? given[input.name] : undefined;
    const others = input === rest ? Object.entries(given).filter(([name]) => !names.includes(name)) : undefined;
    const raw = others ? { ...(isRecord(own) ? own : {}), ...Object.fromEntries(others) } : (own ?? input.default);
    if (raw === undefined || raw === null) {
      if (input.required) problems.push(missingInput(input));
      continue;
    }
    const resolved = resolveInput(input, raw, validator);
    if ("value" in resolved) values.push([input.name, resolved.value]);
    else problems.push(resolved);
  }
  return { values: Object.fromEntries(values), problems };
}

/** A map names its inputs, and a list or a scalar gives them in order. */
export function argumentsOf(config: unknown, inputs: readonly InputParameter[], name: string): Record<string, unknown> {
  if (config === undefined || isRecord(config)) return config ?? {};
  const list = [config].flat();
  if (list.length > inputs.length) {
    const message = `The function "${name}" takes ${inputs.length} inputs, and is given ${list.length}.`;
    throw new CatalystError(message, "UnknownInput", "To pass a list as one input, use a map that names the input.");
  }
  return Object.fromEntries(list.map((value, at) => [inputs[at]?.name, value]));
}

/** An input that was not given is still a variable, so that using it is no error. */
export function withUnset(
  declared: readonly InputParameter[],
  values: Record<string, unknown>,
): Record<string, unknown> {
  return { ...Object.fromEntries(declared.map(({ name }) => [name, undefined])), ...values };
}

export function unknownInputs(given: string[], names: string[]): InputProblem[] {
  const fallback = names.length > 0 ? `The inputs are ${names.join(", ")}.` : "It takes no inputs.";
  return given
    .filter((input) => !names.includes(input))
    .map((input) => {
      const guidance = didYouMean(input, names, fallback);
      return {
        input,
        code: "UnknownInput",
        message: `There is no input named "${input}".`,
        guidance,
        meant: nearest(input, names),
      };
    });
}

export function missingInput({ name, description }: InputParameter): InputProblem {
  const guidance = `Give it a value.${description ? ` ${description.trim()}` : ""}`;
  return { input: name, code: "MissingInput", message: `The input "${name}" is required.`, guidance };
}

export function resolveInput(
  input: InputParameter,
  raw: unknown,
  validator: ValidationExecutor,
): { value: unknown } | InputProblem {
  const { name, type = "string", allowed, transform, secret } = input;
  const shown = secret ? "the value given" : typeof raw === "object" ? typeName(raw) : stringifyJson(raw)?.slice(0, 80);
  const problem = (message: string, guidance: string, code = "InvalidInput"): InputProblem => ({
    input: name,
    code,
    guidance,
    message: `The input "${name}" ${message}`,
  });
  try {
    let value = convert(toData(raw), type);
    if (value === undefined) {
      const hint = type === "list" || type === "object" ? HINTS[type] : "";
      return problem(`must be ${WANTED[type]}, not ${shown}.`, `Give ${WANTED[type]}.${hint}`);
    }
    if (input.integer && !/^-?\d+$/.test(String(value)))
      return problem(`must be a whole number, not ${shown}.`, "Give a whole number.");
    if (transform && typeof value === "string") value = TRANSFORMS[transform](value);
    const choices = allowed?.map(String);
    const stray = choices && [value].flat().find((item) => !choices.includes(String(item)));
    if (choices && stray !== undefined) {
      return problem(`cannot be ${shown}.`, `Use one of ${choices.join(", ")}.`);
    }
    const { error } = validator.validate(value, input.validation ?? []);
    return error ? problem(`is not valid: ${error.message}`, `Correct ${shown}.`, error.code) : { value };
  } catch (error) {
    const guidance = (isCatalystError(error) && error.guidance) || "Correct the value or its rule.";
    return problem(`cannot be checked: ${messageOf(error)}`, guidance);
  }
}

function convert(value: unknown, type: InputParameter["type"]): unknown {
  const text = typeof value === "string" ? value : undefined;
  switch (type) {
    case "number": {
      const number = text === undefined ? value : numberFrom(text);
      return isNumeric(number) ? number : undefined;
    }
    case "boolean":
      return typeof value === "object" ? undefined : booleanFrom(String(value));
    case "list": {
      if (text === undefined) return Array.isArray(value) ? value : undefined;
      if (text.trimStart().startsWith("[")) return parsed(text);
      return text.trim() === "" ? [] : text.split(",").map((item) => item.trim());
    }
    case "object": {
      const map = text === undefined ? value : parsed(text);
      return isRecord(map) ? map : undefined;
    }
    default:
      return typeof value === "object" ? undefined : String(value);
  }
}

function parsed(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

function words(text: string): string[] {
  const spaced = text.replace(/([\p{Ll}\d])(\p{Lu})/gu, "$1 $2").replace(/(\p{Lu})(\p{Lu}\p{Ll})/gu, "$1 $2");
  return spaced.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

const TRANSFORMS: Record<NonNullable<InputParameter["transform"]>, (text: string) => string> = {
  "kebab-case": (text) => words(text).join("-"),
  "snake-case": (text) => words(text).join("_"),
  "camel-case": (text) =>
    words(text)
      .map((word, at) => (at ? word.replace(/^./u, (first) => first.toUpperCase()) : word))
      .join(""),
  "lower-case": (text) => text.toLowerCase(),
  "upper-case": (text) => text.toUpperCase(),
  trim: (text) => text.trim(),
};
