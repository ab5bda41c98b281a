import type { ExecutionResult, RunError, StepPlace } from "@catalyst/definition";
import { type RunWait, textOf } from "@catalyst/definition";
import { commandsFor, shellWord, variableFor } from "@catalyst/definition/kit";
import type { Colors } from "./colors.js";
import { formatError, formatLabel, indent } from "./format.js";
import { isInteractive, printable } from "./io.js";

const LISTED = 50;

/** What a run gave, what went wrong or what it waits for, and the command that comes next. */
export function describeResult(result: ExecutionResult, colors: Colors): string[] {
  const { runId, status, outputs, error, waiting, failures = [], handlerEffects } = result;
  const run = shellWord(runId);
  // A terminal asks for secrets. Elsewhere the shell refuses the command, unless it has them.
  const secrets = isInteractive() ? [] : (result.secretInputs ?? []).map(secretFlag);
  const command = (text: string): string =>
    colors.cyan(printable([text, ...(result.shared ? ["--share"] : []), ...secrets].join(" ")));
  const lines = Object.entries(outputs).map(([name, value]) => {
    const text = printable(textOf(value)).trimEnd();
    return text.includes("\n") ? `  ${printable(name)}:\n${indent(text, "    ")}` : `  ${printable(name)}: ${text}`;
  });
  const others = failures.filter(({ step }) => step !== error?.step);
  for (const failure of others.slice(0, LISTED)) {
    lines.push(describeFailure(failure, failure, colors));
    if (failure.retryable) lines.push(`    ${command(`catalyst resume ${run} --retry ${shellWord(failure.step)}`)}`);
  }
  if (others.length > LISTED) lines.push(`  and ${others.length - LISTED} more: catalyst status ${run} --json`);
  const place = failures.find(({ step }) => step === error?.step);
  const isOfWait = waiting.some(({ step, refusal }) => refusal && step === error?.step);
  if (error && !isOfWait) lines.push(describeFailure(error, place, colors));
  for (const wait of waiting.slice(0, LISTED)) {
    lines.push(
      `  ${colors.bold(titleOf(wait))} ${colors.dim(`(${wait.kind})`)}`,
      indent(printable(wait.message).trim(), "    "),
    );
    if (wait.refusal) lines.push(indent(formatError(wait.refusal, colors), "    "));
    lines.push(...commandsFor(wait, runId).map((text) => `    ${command(text)}`));
  }
  if (waiting.length > LISTED) lines.push(`  and ${waiting.length - LISTED} more: catalyst status ${run} --json`);
  if (handlerEffects) {
    lines.push(
      `  A handler ran ${printable(handlerEffects.join(", "))}, which may have undone earlier work.`,
      `  To start over: ${command(`catalyst rerun ${run}`)}`,
      `  To go on all the same: ${command(`catalyst resume ${run} --keep`)}`,
    );
  } else if (status === "failed" || status === "interrupted")
    lines.push(`  To go on: ${command(`catalyst resume ${run}`)}`);
  return lines;
}

function secretFlag(name: string): string {
  return `-i ${shellWord(name)}="\${${variableFor(name).replace(/^\d/, "_")}:?}"`;
}

/** The commands below it have its path. */
function titleOf({ step, label, items }: RunWait): string {
  const words = [...(items ?? []), ...(label === undefined ? [] : [label])];
  return words.length === 0 ? printable(step) : formatLabel({ label: words.pop() as string, items: words });
}

/** Names the step as people know it, then where it is written, and its path for `--skip` and `logs`. */
function describeFailure(error: RunError, place: StepPlace | undefined, colors: Colors): string {
  if (!error.step) return indent(formatError(error, colors));
  const title = place ? formatLabel(place) : printable(error.step);
  const file = place?.file && [place.file, place.line].filter(Boolean).join(":");
  const where = [file, title === error.step ? undefined : error.step].filter(Boolean).join(", ");
  const heading = `At ${colors.bold(title)}${where && colors.dim(` (${printable(where)})`)}`;
  return indent(`${heading}\n${formatError(error, colors)}`);
}
