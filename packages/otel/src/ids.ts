import { createHash } from "node:crypto";

/** Where a run's spans go. All of it can be worked out again by any process, so that a resume adds to the same trace. */
export interface Place {
  traceId: string;
  /** What tells this run's spans from those of another in the same trace. */
  seed: string;
  /** The span that began the run, if a TRACEPARENT named one. */
  parent?: { spanId: string; traceFlags: number };
  /** How often the run has failed and been resumed. Its steps may then end a second time. */
  pass: number;
}

const TRACEPARENT = /^00-(?!0{32})([0-9a-f]{32})-(?!0{16})([0-9a-f]{16})-([0-9a-f]{2})$/;

export function isTraceparent(text: string | undefined): text is string {
  return TRACEPARENT.test(text ?? "");
}

export function placeOf(runId: string, startTime: number, traceparent: string | undefined, pass: number): Place {
  const seed = `${runId} ${startTime}`;
  const [, traceId = hex(seed, 32), spanId, flags = ""] = TRACEPARENT.exec(traceparent ?? "") ?? [];
  return { traceId, seed, pass, parent: spanId ? { spanId, traceFlags: Number.parseInt(flags, 16) } : undefined };
}

/** That of the run itself has the empty path. */
export function spanIdOf({ seed, pass }: Place, path: string): string {
  return hex(`${seed} ${pass} ${path}`, 16);
}

function hex(text: string, length: number): string {
  return createHash("sha256").update(text).digest("hex").slice(0, length);
}
