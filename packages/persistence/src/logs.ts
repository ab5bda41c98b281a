import { existsSync, readFileSync, statSync } from "node:fs";
import { CatalystError, type RunReport, type StepReport } from "@catalyst/definition";
import { didYouMean } from "@catalyst/definition/kit";

const STREAMS = ["stdout", "stderr"] as const;
/** A longer log is given by the name of its file, in place of its text. */
const LONGEST_INLINE = 1_000_000;

/** What a run's steps printed and logged, as data. */
export function logsOf(report: RunReport, step?: string): { runId: string; steps: object[] } {
  return { runId: report.runId, steps: stepsUnder(report, step).map(logOf) };
}

/** The steps with that path or name, and those within them. Without one, all. `mayBeLater` allows for none yet. */
export function stepsUnder(
  { runId, steps: all }: RunReport,
  step: string | undefined,
  { mayBeLater = false } = {},
): StepReport[] {
  const roots = all.filter(({ path, name }) => path === step || name === step).map(({ path }) => path);
  const steps = all.filter(
    ({ path }) => step === undefined || [...roots, step].some((root) => path === root || path.startsWith(`${root}/`)),
  );
  if (step !== undefined && steps.length === 0 && !mayBeLater) {
    const guidance = didYouMean(
      step,
      all.flatMap(({ path, name }) => [path, name ?? path]),
      `See "catalyst status ${runId}".`,
    );
    throw new CatalystError(`No step "${step}" has started in run ${runId}.`, "StepNotFound", guidance);
  }
  return steps;
}

/** The log files that an attempt wrote. */
export function logFilesOf({ logFile }: StepReport["attempts"][number]): [stream: string, file: string][] {
  return STREAMS.flatMap((stream): [string, string][] =>
    logFile && existsSync(`${logFile}.${stream}.log`) ? [[stream, `${logFile}.${stream}.log`]] : [],
  );
}

function logOf({ path, action, status, attempts, logs: entries, answers, error }: StepReport): object {
  const withOutput = attempts.map((attempt) => ({
    startTime: new Date(attempt.startTime).toISOString(),
    error: attempt.error ?? null,
    ...Object.fromEntries(
      logFilesOf(attempt).map(([stream, file]) =>
        statSync(file).size > LONGEST_INLINE ? [`${stream}File`, file] : [stream, readFileSync(file, "utf8")],
      ),
    ),
  }));
  return { step: path, action, status, error: error ?? null, attempts: withOutput, logs: entries, answers };
}
