import type { Address } from "@catalyst/definition";
import { didYouMean, isRecord, parseDuration } from "@catalyst/definition/kit";

export interface ShapeProblem {
  at: Address;
  key?: boolean;
  message: string;
  guidance: string;
}

type Rule = (value: unknown, at: Address) => ShapeProblem[];

const nameOf = (at: Address): string => (at.length > 0 ? `"${at.join(".")}"` : "The test");
const must =
  (what: string, holds: (value: unknown) => boolean): Rule =>
  (value, at) =>
    holds(value) ? [] : [{ at, message: `${nameOf(at)} must be ${what}.`, guidance: "" }];
const isText = (value: unknown): boolean => typeof value === "string";

const anything: Rule = () => [];
const text = must("text", isText);
const map = must("a map", isRecord);
const count = (least: number): Rule =>
  must(`a whole number, ${least} or more`, (value) => Number.isInteger(value) && Number(value) >= least);
const duration = must("a duration, such as 90s", (value) => parseDuration(value) !== undefined);
const error = must("a code, or a map", (value) => isText(value) || isRecord(value));
const listOf =
  (item: Rule): Rule =>
  (value, at) =>
    Array.isArray(value)
      ? value.flatMap((inner, index) => item(inner, [...at, index]))
      : must("a list", () => false)(value, at);
const mapOf =
  (item: Rule): Rule =>
  (value, at) =>
    isRecord(value) ? Object.entries(value).flatMap(([key, inner]) => item(inner, [...at, key])) : map(value, at);
const files = mapOf((content, at) => [
  ...text(content, at),
  ...must("a path inside the folder", () => !/^([\\/]|\w:)|(^|[\\/])\.\.([\\/]|$)/.test(String(at.at(-1))))(
    content,
    at,
  ),
]);

/** A misspelled key would be a check that never runs, so none passes. */
function fields(rules: Record<string, Rule>, oneOf: string[] = []): Rule {
  const known = Object.keys(rules);
  return (value, at) => {
    if (!isRecord(value)) return map(value, at);
    const problems = Object.entries(value).flatMap(([key, inner]): ShapeProblem[] => {
      if (known.includes(key)) return inner === undefined ? [] : (rules[key] as Rule)(inner, [...at, key]);
      return [
        {
          at: [...at, key],
          key: true,
          message: `There is no "${key}" here.`,
          guidance: didYouMean(key, known, `The keys are ${known.join(", ")}.`),
        },
      ];
    });
    const lacks = problems.length === 0 && oneOf.length > 0 && oneOf.every((key) => value[key] === undefined);
    return lacks ? [{ at, message: `${nameOf(at)} needs ${oneOf.join(" or ")}.`, guidance: "" }] : problems;
  };
}

const stubError: Rule = (value, at) =>
  isText(value) ? [] : fields({ code: text, message: text, guidance: text, metadata: map }, ["code"])(value, at);
const STUB = fields(
  {
    step: text,
    action: text,
    config: anything,
    times: count(1),
    value: anything,
    error: stubError,
    wait: text,
    takes: duration,
    set: map,
    files,
  },
  ["step", "action"],
);
const ANSWER = fields({ approve: text, reject: text, choice: anything, comment: text, by: text, after: duration }, [
  "approve",
  "reject",
]);
const STATUSES = ["completed", "failed", "paused"];
const EXPECT = fields({
  status: must(STATUSES.join(", or "), (value) => STATUSES.includes(String(value))),
  outputs: map,
  error,
  waiting: listOf(text),
  ran: listOf(text),
  notRan: listOf(text),
  steps: mapOf(fields({ status: text, config: anything, value: anything, error, times: count(0) })),
});
const truth = must("true or false", (value) => typeof value === "boolean");
const SETTING = {
  playbook: must("a name or a path", (value) => isText(value) || isRecord(value)),
  inputs: map,
  env: map,
  machine: fields({ canSandbox: truth, canSnapshot: truth }),
  files,
  stubs: listOf(STUB),
  allow: listOf(text),
};
const CASE = {
  name: text,
  ...SETTING,
  answers: listOf(ANSWER),
  expect: EXPECT,
  now: must(
    "a time, such as 2030-01-31T09:00:00Z",
    (value) => isText(value) && !Number.isNaN(Date.parse(String(value))),
  ),
  autonomous: truth,
};
const tests: Rule = (value, at) =>
  (Array.isArray(value) && value.length === 0
    ? must("a list of at least one test", () => false)
    : listOf(fields(CASE, ["name"])))(value, at);
const SHAPES = { case: fields(CASE, ["playbook"]), file: fields({ ...SETTING, tests }, ["tests"]) };

export function shapeProblems(value: unknown, kind: keyof typeof SHAPES): ShapeProblem[] {
  return SHAPES[kind](value, []);
}
