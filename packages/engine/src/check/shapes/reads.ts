import type { Address, PathLink, Shape, ValueRead } from "@catalyst/definition";
import { didYouMean } from "@catalyst/definition/kit";
import type { PlanStep } from "../../plan/plan.js";
import type { Checker, Problem, Template } from "../checker.js";
import { lineBreakProblem } from "./line-break.js";
import { staleProblem } from "./stale.js";
import { VariableShapes } from "./variables.js";
import { type Arrival, alternativesOf, within } from "./within.js";

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  integer: "a number",
  boolean: "a boolean",
  array: "a list",
};

/** Holds what each placeholder reads to the shapes of the playbook's values. All that it finds are hints. */
export async function checkReads(checker: Checker): Promise<void> {
  const shapes = new VariableShapes(checker);
  const steps = new Map([...checker.plan.sites.values()].map((step) => [step.address.join("."), step]));
  for (const template of checker.templates) {
    const reader = stepAt(template.at, steps);
    for (const [index, segment] of template.segments.entries()) {
      for (const read of segment.kind === "text" ? [] : (segment.reads?.() ?? [])) {
        const arrival = await shapes.follow(read, reader);
        const hint = (problem: Problem | undefined, link: PathLink | undefined): void => {
          const pinpoint = link && { offset: link.offset, length: link.length };
          if (problem) checker.report(template.at, { ...problem, severity: "warning", hint: true }, pinpoint);
        };
        const [variable] = read.path;
        if (reader) hint(staleProblem(variable?.key ?? "", reader, template, shapes), variable);
        if (arrival.missing) hint(unknownProperty(read, arrival), arrival.missing);
        else hint(await lineBreakAt({ template, index, reader }, read, arrival, shapes), read.path.at(-1));
      }
    }
  }
}

function stepAt(at: Address, steps: Map<string, PlanStep>): PlanStep | undefined {
  return at.length === 0 ? undefined : (steps.get(at.join(".")) ?? stepAt(at.slice(0, -1), steps));
}

async function lineBreakAt(
  { template, index, reader }: { template: Template; index: number; reader: PlanStep | undefined },
  read: ValueRead,
  arrival: Arrival,
  shapes: VariableShapes,
): Promise<Problem | undefined> {
  const { comparedWith } = read;
  const other = Array.isArray(comparedWith)
    ? (await shapes.follow({ path: comparedWith }, reader)).shapes[comparedWith.length - 1]
    : comparedWith;
  const use = { name: nameOf(read.path), given: read.given === true, other };
  return lineBreakProblem(arrival.shapes.at(-1) as Shape, use, template, index);
}

function unknownProperty({ path }: ValueRead, { shapes }: Arrival): Problem {
  const depth = shapes.length;
  const owner = nameOf(path.slice(0, depth));
  const key = String(path[depth]?.key);
  const alternatives = alternativesOf(shapes[depth - 1] as Shape);
  const keys = [...new Set(alternatives.flatMap(({ properties = {} }) => Object.keys(properties)))];
  const [{ type } = {}] = alternatives;
  const code = "UnknownProperty";
  if (alternatives.some((one) => one.type === "object")) {
    const guidance = didYouMean(key, keys, keys.length > 0 ? `It has ${keys.join(", ")}.` : "It is empty.");
    return { code, message: `"${owner}" has no "${key}".`, guidance };
  }
  const message = `"${owner}" is ${KINDS[String(type)]}, and has no "${key}".`;
  if (type === "array") {
    const item = within(shapes[depth - 1] as Shape, null);
    const inItems = item && alternativesOf(item).some(({ properties = {} }) => Object.hasOwn(properties, key));
    const guidance = inItems ? `Its items have one: write ${owner}[0].${key}.` : "It has items, and a length.";
    return { code, message, guidance: didYouMean(key, ["length"], guidance) };
  }
  if (type !== "string") return { code, message, guidance: `Read ${owner} itself.` };
  const data = dataBeside(String(path[depth - 1]?.key), shapes[depth - 2]);
  const guidance = data
    ? `Did you mean "${nameOf(path.slice(0, depth - 1))}.${data}.${key}"?`
    : `Read ${owner} itself, or give it to JSON.parse() if it holds JSON.`;
  return { code, message, guidance: didYouMean(key, ["length"], guidance) };
}

/** The key that holds a text as data, as `bodyAsJson` does beside `body`. */
function dataBeside(key: string, parent: Shape | undefined): string | undefined {
  const siblings = alternativesOf(parent ?? {}).flatMap(({ properties = {} }) => Object.entries(properties));
  return siblings.find(([name, shape]) => name.startsWith(key) && shape.type === undefined)?.[0];
}

function nameOf(path: PathLink[]): string {
  return path.map(({ key }, index) => (key === null ? "[…]" : index === 0 ? key : `.${key}`)).join("");
}
