import type { ExecutionResult } from "@catalyst/definition";
import { type RunWait, textOf } from "@catalyst/definition";
import { shellWord } from "@catalyst/definition/kit";
import type { Colors } from "./colors.js";
import { formatError, indent } from "./format.js";
import { printable } from "./io.js";

const LISTED_WAITS = 50;

/** What a run gave, what went wrong or what it waits for, and the command that comes next. */
export function describeResult({ runId, status, outputs, error, waiting }: ExecutionResult, colors: Colors): string[] {
  const run = shellWord(runId);
  const lines = Object.entries(outputs).map(([name, value]) => {
    const text = printable(textOf(value)).trimEnd();
    return text.includes("\n") ? `  ${printable(name)}:\n${indent(text, "    ")}` : `  ${printable(name)}: ${text}`;
  });
  if (error)
    lines.push(
      indent(`${error.step ? `At ${colors.bold(printable(error.step))}\n` : ""}${formatError(error, colors)}`),
    );
  for (const wait of waiting.slice(0, LISTED_WAITS)) {
    lines.push(
      `  ${colors.bold(printable(wait.step))} ${colors.dim(`(${wait.kind})`)}`,
      indent(printable(wait.message).trim(), "    "),
    );
    lines.push(...commandsFor(wait, run).map((command) => `    ${colors.cyan(printable(command))}`));
  }
  if (waiting.length > LISTED_WAITS)
    lines.push(`  and ${waiting.length - LISTED_WAITS} more: catalyst status ${run} --json`);
  if (status === "failed" || status === "interrupted")
    lines.push(`  To go on: ${colors.cyan(`catalyst resume ${run}`)}`);
  return lines;
}

function commandsFor({ step: path, kind, choices, poll }: RunWait, run: string): string[] {
  const step = shellWord(path);
  if (kind === "outcome-unknown")
    return [`catalyst resume ${run} --retry ${step}`, `catalyst resume ${run} --skip ${step}`];
  if (kind === "budget") return [`catalyst resume ${run} --budget usd=AMOUNT,tokens=COUNT`];
  if (kind === "timer" || poll) return [`catalyst resume ${run}`];
  if (kind === "task")
    return [`catalyst approve ${run} ${step} --comment NOTE`, `catalyst reject ${run} ${step} --comment WHY`];
  if (kind === "question" && !choices) return [`catalyst approve ${run} ${step} --comment ANSWER`];
  const approvals = choices?.map((key) => `catalyst approve ${run} ${step} --choice ${shellWord(key)}`) ?? [
    `catalyst approve ${run} ${step}`,
  ];
  return kind === "approval" ? [...approvals, `catalyst reject ${run} ${step} --comment TEXT`] : approvals;
}
