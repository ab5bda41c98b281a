import { createReadStream } from "node:fs";
import { type StepReport, textOf } from "@catalyst/definition";
import { logFilesOf, logsOf, stepsUnder } from "@catalyst/persistence/internal";
import { formatError, formatLabel, formatStatus } from "../terminal/format.js";
import { printable, stdout } from "../terminal/io.js";
import { type HostFlags, openForReading } from "./open.js";

/** Prints what a run's steps wrote and logged. `step` selects by path or name, nested steps included. */
export async function logs(
  runId: string,
  step: string | undefined,
  { json, ...flags }: HostFlags & { json?: boolean },
): Promise<number> {
  const report = await (await openForReading(flags)).report(runId, { values: false });
  if (json) stdout.json(logsOf(report, step));
  else for (const one of stepsUnder(report, step)) await print(one);
  return 0;
}

async function print(step: StepReport): Promise<void> {
  const { path, status, attempts, logs: entries, answers, error } = step;
  const { colors } = stdout;
  const own = error?.step === path ? error : undefined;
  if (
    !own &&
    entries.length + answers.length === 0 &&
    attempts.every((attempt) => !attempt.error && logFilesOf(attempt).length === 0)
  )
    return;
  const label = formatLabel(step);
  const place = label === path ? "" : colors.dim(` (${printable(path)})`);
  stdout.line(`${colors.bold(`── ${label}`)} ${formatStatus(status, colors)}${place}`);
  for (const [index, attempt] of attempts.entries()) {
    if (attempts.length > 1) stdout.line(colors.dim(`attempt ${index + 1}`));
    for (const [, file] of logFilesOf(attempt)) await printFile(file);
    if (attempt.error && index < attempts.length - 1) stdout.line(formatError(attempt.error, colors));
  }
  for (const { display, level, message, data } of entries) {
    stdout.line(printable(display ? message : `${level} ${message}${data === undefined ? "" : ` ${textOf(data)}`}`));
  }
  for (const { decision, choices = [], by, comment, at } of answers) {
    const what = [decision === "approve" ? "approved" : "rejected", ...choices].join(" ");
    stdout.line(printable(`${what} by ${by} at ${new Date(at).toISOString()}${comment ? `: ${comment}` : ""}`));
  }
  if (own) stdout.line(formatError(own, colors));
}

async function printFile(file: string): Promise<void> {
  let last = "\n";
  for await (const chunk of createReadStream(file, "utf8") as AsyncIterable<string>) {
    stdout.write(stdout.isTerminal ? printable(chunk) : chunk);
    await stdout.drained();
    last = chunk;
  }
  if (!last.endsWith("\n")) stdout.line();
}
