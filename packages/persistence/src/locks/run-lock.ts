import { CatalystError, type RunHolder } from "@catalyst/definition";
import { onDisk } from "../disk.js";
import type { Layout } from "../layout.js";
import { TwinLock } from "./twin-lock.js";

export function runLockName(runId: string): string {
  return `run-${runId}.lock`;
}

export function tryRunLock(layout: Layout, runId: string, ttl: number): TwinLock | RunHolder {
  return onDisk(`lock run ${runId} in ${layout.root}`, () => TwinLock.take(layout, runLockName(runId), ttl));
}

export function holderOfRun(layout: Layout, runId: string, ttl: number): RunHolder | undefined {
  return onDisk(`read the lock of run ${runId}`, () => TwinLock.holder(layout, runLockName(runId), ttl));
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
