import type { ExecutionResult, RunFailure, StepFailure } from "@catalyst/definition";
import type { Codec } from "../journal/codec.js";
import type { History } from "../journal/history.js";
import { EXTRA_GATES, type StepRecord } from "../journal/step-record.js";

/** The steps where a failure began that nothing has handled, and the handlers' effects that a resume would ask about. */
export function failuresOf({ root, end }: History, codec: Codec): Pick<ExecutionResult, "failures" | "handlerEffects"> {
  const failures: RunFailure[] = [];
  const handlerEffects: string[] = [];
  const origins = end?.status === "failed" && end.error ? (end.error.reopen ?? [end.error.step]) : [];

  const visit = (record: StepRecord, caught: string[]): void => {
    const { done } = record;
    // Gates that an interceptor ran have had their effect on its step.
    if (record.finished || record.key.startsWith(EXTRA_GATES)) return;
    if (done?.status === "failed" && done.error?.step === record.path && record.action !== undefined) {
      const { path } = record;
      if (isAmong(record, caught)) return;
      const { message, guidance } = codec.display<StepFailure>(done.error.details);
      failures.push({
        code: done.error.code,
        message,
        guidance,
        step: path,
        label: record.name ?? path,
        ...done.place,
        ...(end?.status === "paused" && failedBranchOf(record) ? { retryable: true } : {}),
      });
      return;
    }
    const children = [...(record.children?.values() ?? [])];
    // A playbook's own `catch` only reports: the playbook still fails.
    const cause = record.playbook ? undefined : record.children?.get("catch")?.handler?.cause;
    for (const child of children) visit(child, Array.isArray(cause) ? [...caught, ...cause] : caught);
  };
  if (end?.status !== "completed") visit(root, []);

  for (const { handler } of origins.length > 0 ? root.subtree(({ finished }) => !finished) : []) {
    if (handler?.effect && (handler.cause === "cancelled" || handler.cause.some((cause) => origins.includes(cause))))
      handlerEffects.push(handler.effect);
  }
  return handlerEffects.length > 0 ? { failures, handlerEffects } : { failures };
}

/**
 * The branch that a step's failure has ended while others go on, such as one item of a parallel loop. There is none once
 * the flow around it has begun to act on the failure.
 */
export function failedBranchOf(failed: StepRecord): StepRecord | undefined {
  const branch = [...failed.lineage()].findLast(({ done }) => done?.status === "failed");
  const flow = branch?.parent;
  if (!flow || flow.waits?.has("policy") || flow.stops?.size) return undefined;
  return [...(flow.children?.values() ?? [])].some(({ handler }) => handler) ? undefined : branch;
}

/** A failure of a step's gates has their block as its cause. */
function isAmong({ path }: StepRecord, causes: string[]): boolean {
  return causes.includes(path) || causes.includes(`${path}/gates`);
}
