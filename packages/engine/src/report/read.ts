import type { ExecutionResult, StoredRun } from "@catalyst/definition";
import { Codec } from "../journal/codec.js";
import { History } from "../journal/history.js";
import type { Parts } from "../parts/parts.js";
import { resultOf } from "./snapshot.js";

export interface ReadRun {
  stored: StoredRun;
  history: History;
  /** Knows no secret, so all that it shows is masked. */
  codec: Codec;
  result: ExecutionResult;
}

/** Reads a run without taking its lock. */
export async function readRun(parts: Parts, runId: string): Promise<ReadRun> {
  const { store } = parts;
  // Asked on both sides of the read, so that a run which ends or is resumed meanwhile is not taken for a crashed one.
  const heldBefore = await store.holder(runId);
  const stored = await store.read(runId);
  const history = History.read(stored);
  return viewOf(parts, stored, history, (heldBefore ?? (await store.holder(runId))) !== undefined);
}

export function viewOf({ host, evaluator }: Parts, stored: StoredRun, history: History, held: boolean): ReadRun {
  const { runId } = stored;
  const codec = new Codec(host, evaluator.templates);
  const result = resultOf(runId, history, codec, held ? "running" : "interrupted");
  if (!history.run && stored.legacy) {
    const { status, error, currentStepName } = stored.legacy;
    result.status = status === "running" ? result.status : status;
    result.error = error
      ? { code: error.code, message: error.message, guidance: error.guidance ?? "", step: currentStepName || null }
      : null;
  }
  return { stored, history, codec, result };
}

export async function statusOf(parts: Parts, runId: string): Promise<ExecutionResult> {
  return (await readRun(parts, runId)).result;
}
