import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { RunReport } from "@catalyst/definition";
import { logsOf, stepsUnder } from "@catalyst/persistence/internal";
import { stdout } from "../terminal/io.js";
import { LogPrinter } from "../terminal/log-printer.js";
import { type HostFlags, openForReading } from "./open.js";

const POLL_MILLISECONDS = 250;

/**
 * Prints what a run's steps wrote and logged. `step` selects by path or name, nested steps included. With `follow` it goes
 * on for as long as the run is running.
 */
export async function logs(
  runId: string,
  step: string | undefined,
  { json, follow, ...flags }: HostFlags & { json?: boolean; follow?: boolean },
): Promise<number> {
  const catalyst = await openForReading(flags);
  const printer = new LogPrinter();
  let lookedIn: string | undefined;
  for (;;) {
    const report = await catalyst.report(runId, { values: false });
    const goesOn = follow === true && report.status === "running";
    if (json && !goesOn) stdout.json(logsOf(report, step));
    if (!json) for (const one of stepsUnder(report, step, { mayBeLater: goesOn })) await printer.printNew(one);
    if (goesOn) await sleep(POLL_MILLISECONDS);
    else {
      // A run is archived just after its end, which may have moved its logs while they were being read.
      const folder = logFolderOf(report);
      if (json || folder === undefined || folder === lookedIn || existsSync(folder)) break;
      lookedIn = folder;
    }
  }
  printer.endLine();
  return 0;
}

function logFolderOf({ steps }: RunReport): string | undefined {
  const file = steps.findLast(({ attempts }) => attempts[0]?.logFile)?.attempts[0]?.logFile;
  return file && dirname(file);
}
