import { createReadStream, existsSync, readFileSync, statSync } from "node:fs";
import { CatalystError, textOf } from "@catalyst/definition";
import { didYouMean } from "@catalyst/definition/kit";
import type { StepReport } from "@catalyst/engine";
import type { HostFlags } from "../project/open.js";
import { reader } from "../project/open.js";
import { formatError, formatStatus } from "../terminal/format.js";
import { printable, stdout } from "../terminal/io.js";

const STREAMS = ["stdout", "stderr"] as const;
/** `--json` names a longer log's file in place of its text. */
const LONGEST_INLINE = 1_000_000;

/** Prints what a run's steps wrote and logged. `step` selects by path or name, nested steps included. */
export async function logs(
  runId: string,
  step: string | undefined,
  { json, ...flags }: HostFlags & { json?: boolean },
): Promise<number> {
  if (json) stdout.json(await logsJson(runId, step, flags));
  else for (const one of await stepsOf(runId, step, flags)) await print(one);
  return 0;
}

/** What `logs --json` prints. */
export async function logsJson(runId: string, step?: string, flags: HostFlags = {}): Promise<object> {
  return { runId, steps: (await stepsOf(runId, step, flags)).map(jsonOf) };
}

async function stepsOf(runId: string, step: string | undefined, flags: HostFlags): Promise<StepReport[]> {
  const { steps: all } = await (await reader(flags)).report(runId, { values: false });
  const roots = all.filter(({ path, name }) => path === step || name === step).map(({ path }) => path);
  const steps = all.filter(
    ({ path }) => step === undefined || [...roots, step].some((root) => path === root || path.startsWith(`${root}/`)),
  );
  if (step !== undefined && steps.length === 0) {
    const guidance = didYouMean(
      step,
      all.flatMap(({ path, name }) => [path, name ?? path]),
      `See "catalyst status ${runId}".`,
    );
    throw new CatalystError(`No step "${step}" has started in run ${runId}.`, "StepNotFound", guidance);
  }
  return steps;
}

function filesOf({ logFile }: StepReport["attempts"][number]): [stream: string, file: string][] {
  return STREAMS.flatMap((stream): [string, string][] =>
    logFile && existsSync(`${logFile}.${stream}.log`) ? [[stream, `${logFile}.${stream}.log`]] : [],
  );
}

function jsonOf({ path, action, status, attempts, logs: entries, answers, error }: StepReport): unknown {
  const withOutput = attempts.map((attempt) => ({
    startTime: new Date(attempt.startTime).toISOString(),
    error: attempt.error ?? null,
    ...Object.fromEntries(
      filesOf(attempt).map(([stream, file]) =>
        statSync(file).size > LONGEST_INLINE ? [`${stream}File`, file] : [stream, readFileSync(file, "utf8")],
      ),
    ),
  }));
  return { step: path, action, status, error: error ?? null, attempts: withOutput, logs: entries, answers };
}

async function print({ path, status, attempts, logs: entries, answers, error }: StepReport): Promise<void> {
  const { colors } = stdout;
  const own = error?.step === path ? error : undefined;
  if (
    !own &&
    entries.length + answers.length === 0 &&
    attempts.every((attempt) => !attempt.error && filesOf(attempt).length === 0)
  )
    return;
  stdout.line(`${colors.bold(`── ${printable(path)}`)} ${formatStatus(status, colors)}`);
  for (const [index, attempt] of attempts.entries()) {
    if (attempts.length > 1) stdout.line(colors.dim(`attempt ${index + 1}`));
    for (const [, file] of filesOf(attempt)) await printFile(file);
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
