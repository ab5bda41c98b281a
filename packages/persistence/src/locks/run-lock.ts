import { CatalystError, type RunHolder } from "@catalyst/definition";
import { onDisk } from "../disk.js";
import type { Layout } from "../layout.js";
import { ProcessLock } from "./process-lock.js";

export function tryRunLock(layout: Layout, runId: string, ttl: number): ProcessLock | RunHolder {
  return onDisk(`lock run ${runId} in ${layout.root}`, () => {
    layout.prepare();
    return ProcessLock.take(layout.runLock(runId), ttl);
  });
}

export function runLocked(runId: string, holder: RunHolder, Kind = CatalystError): CatalystError {
  const error = new Kind(
    `Run ${runId} is in use by process ${holder.pid} on ${holder.host}, since ${holder.since}.`,
    "RunLocked",
    `Wait for that process, or stop the run with "catalyst cancel ${runId}".`,
  );
  error.metadata = { ...holder };
  return error;
}
