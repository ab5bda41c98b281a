import {
  type Address,
  type CodePart,
  isCatalystError,
  type Pinpoint,
  type PropertyKind,
  type Segment,
  textOf,
  type VariableUse,
} from "@catalyst/definition";
import { didYouMean, messageOf, parseDuration, stringifyJson } from "@catalyst/definition/kit";
import { DURATION_HINT } from "../values/evaluator.js";
import type { Checker } from "./checker.js";
import type { Names } from "./names.js";

/** Checks one authored value: its syntax, and the variables that it names. Gives its segments if it is sound text. */
export function checkValue(
  checker: Checker,
  value: unknown,
  kind: PropertyKind | undefined,
  at: Address,
  names: Names,
): Segment[] | undefined {
  const { evaluator } = checker.parts;
  if (kind === "literal" || kind === "steps") return undefined;
  let segments: Segment[] | undefined;
  try {
    if (typeof value === "string")
      segments = kind === "condition" || kind === "deferred" ? evaluator.scanCondition(value) : evaluator.scan(value);
  } catch (error) {
    reportSyntax(checker, error, at);
    return undefined;
  }

  const placeholders = segments?.filter((segment) => segment.kind !== "text") ?? [];
  for (const { uses } of placeholders) for (const use of uses) checkUse(checker, use, at, names);
  if (kind === "duration" && placeholders.length === 0 && value != null && parseDuration(value) === undefined) {
    checker.report(at, {
      code: "InvalidDuration",
      message: `${stringifyJson(value)} is not a duration.`,
      guidance: DURATION_HINT,
    });
  }
  if (!segments || placeholders.length === 0) return segments;
  warnOfDifferences(checker, segments, kind, at);
  if (checker.options.shapes) checker.templates.push({ segments, kind, at });
  return segments;
}

export function reportSyntax(checker: Checker, error: unknown, at: Address): void {
  const { code, guidance, metadata } = isCatalystError(error)
    ? error
    : { code: "InvalidExpression", guidance: "", metadata: {} };
  checker.report(at, { code, message: messageOf(error), guidance }, metadata as Pinpoint);
}

function checkUse(
  checker: Checker,
  { name, offset, length, optional, input }: VariableUse,
  at: Address,
  names: Names,
): void {
  const report = (message: string, guidance: string, severity?: "warning"): void =>
    checker.report(at, { code: "UnknownVariable", message, guidance, severity }, { offset, length });
  if (input) {
    const declared = [checker.plan.playbook, ...checker.plan.functions.values()].flatMap(({ inputs = [] }) =>
      inputs.map((one) => one.name),
    );
    if (declared.includes(name) || optional || checker.everywhere.has("inputs")) return;
    report(`No input is named "${name}".`, didYouMean(name, declared, "Declare it under `inputs`."));
    return;
  }
  if (names.has(name)) return;
  const suggestion = didYouMean(name, names.all());
  const unknown = `No input or earlier step is named "${name}".`;
  const { undeclared } = names;
  if (optional || names.open || undeclared) {
    if (suggestion && !checker.everywhere.has(name)) report(unknown, suggestion, "warning");
    else if (!optional && !names.open) {
      const guidance = `Unless "${undeclared}" sets it, this step will fail. Have that action declare \`setsVariables\` or \`blocks\`.`;
      checker.report(
        at,
        { code: "UnknownVariable", message: unknown, guidance, severity: "warning", hint: true },
        { offset, length },
      );
    }
  } else if (name === "$error") {
    report("$error is set only in `catch` and `finally`.", "Move this step into a handler.");
  } else if (checker.everywhere.has(name)) {
    report(
      `"${name}" is used before it is set, or outside the steps that can see it.`,
      "Move this step after the one that sets it, or name that one in `dependsOn`.",
    );
  } else {
    report(unknown, suggestion || "Declare it under `inputs`, or set it first. For the braces themselves, write \\{{.");
  }
}

/** Where a value is known now, shows how binding or confining it differs from pasting it. */
function warnOfDifferences(checker: Checker, segments: Segment[], kind: PropertyKind | undefined, at: Address): void {
  if (kind !== "code" && kind !== "path" && kind !== "url") return;
  for (const [index, segment] of segments.entries()) {
    if (segment.kind !== "variable") continue;
    const name = segment.uses[0]?.name ?? "";
    const value = checker.constants.get(name);
    if (typeof value !== "string" || !new RegExp(`[{.\\s]${name.replaceAll("$", "\\$")}\\s*}}$`).test(segment.source))
      continue;
    const warn = (code: string, message: string): void => {
      const guidance = `To paste it as it is, write \${{ raw(get('${name}')) }}.`;
      checker.report(
        at,
        { code, message, guidance, severity: "warning" },
        { offset: segment.offset, length: segment.source.length },
      );
    };
    if (kind === "code") {
      if (/^-\S*\s+\S/.test(value)) warn("ValueIsOneWord", `"${name}" holds several flags, and arrives as one word.`);
      continue;
    }
    const parts = segments.map((other, place): CodePart => {
      if (other.kind === "text") return { text: other.text };
      return other.kind === "path"
        ? { text: "/folder/" }
        : { value: place === index ? value : "x", source: other.source };
    });
    try {
      const { templates } = checker.parts.evaluator;
      if (templates.join(parts, kind) !== templates.join(parts) && /[/?&#]/.test(value))
        warn("ValueIsConfined", `"${textOf(value)}" is encoded here, so it cannot shape the URL.`);
    } catch (error) {
      if (/[/?&#:]|\.\./.test(value)) warn("ValueIsConfined", messageOf(error));
    }
  }
}
