import type { Diagnostic, InputParameter, LoadedPlaybook, PlaybookSchedule } from "@catalyst/definition";
import { didYouMean, messageOf } from "@catalyst/definition/kit";
import { Cron } from "croner";

/** Gives a schedule's first time after another, in milliseconds since 1970, or undefined if it has no more. */
export type Timetable = (after: number) => number | undefined;

const PATTERN = 'Write minute, hour, day, month and weekday, as in "0 3 * * *". A sixth field, in front, is seconds.';

/** Throws if the pattern or the time zone is wrong. */
export function timetableOf({ cron, timezone }: PlaybookSchedule): Timetable {
  // The library would read this as a single date, and a seventh field as a year.
  if (cron.includes(":") || !/^(@\w+|\S+(\s+\S+){4,5})$/.test(cron.trim())) throw new Error("it needs 5 or 6 fields");
  const times = new Cron(cron.trim(), { timezone });
  return (after) => times.nextRun(new Date(after))?.getTime();
}

/** The mistakes in a playbook's schedule. `checkInputs` finds what a run would refuse in its inputs. */
export function checkSchedule(
  { playbook: { schedule, inputs = [] }, file, locate }: LoadedPlaybook,
  checkInputs: (declared: InputParameter[], given: Record<string, unknown>) => Diagnostic[],
): Diagnostic[] {
  if (!schedule) return [];
  const { cron, timezone } = schedule;
  const at = (key: string): Partial<Diagnostic> => ({ file, ...locate?.(["schedule", key]) });
  const mistake = (key: string, message: string, guidance: string): Diagnostic => ({
    ...at(key),
    severity: "error",
    code: "InvalidSchedule",
    message,
    guidance,
  });
  // A server takes a secret input from its own environment.
  const declared = inputs.map((input) => (input.secret ? { ...input, required: false } : input));
  const found = checkInputs(declared, schedule.inputs ?? {}).map((problem) => ({
    ...problem,
    ...at("inputs"),
    ...(problem.code === "MissingInput" ? { guidance: 'Give it a value under the schedule\'s "inputs".' } : {}),
  }));
  const knowsZone = isTimeZone(timezone);
  if (!knowsZone) {
    const guidance = didYouMean(timezone ?? "", Intl.supportedValuesOf("timeZone"), "Write one like Europe/Berlin.");
    found.push(mistake("timezone", `"${timezone}" is not a time zone.`, guidance));
  }
  try {
    if (timetableOf({ cron, timezone: knowsZone ? timezone : undefined })(Date.now()) === undefined)
      found.push(mistake("cron", `"${cron}" names a time that never comes.`, PATTERN));
  } catch (error) {
    const why = messageOf(error).replace(/^CronPattern: |\.$/g, "");
    found.push(mistake("cron", `"${cron}" is not a cron pattern: ${why}.`, PATTERN));
  }
  return found;
}

function isTimeZone(timeZone: string | undefined): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    return true;
  } catch {
    return false;
  }
}
