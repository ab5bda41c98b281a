import { CatalystError, type ContinueOptions, type ExecutionResult } from "@catalyst/definition";
import type { StepRecord } from "../journal/step-record.js";
import type { Parts } from "../parts/parts.js";
import type { Plan } from "../plan/plan.js";
import { statusOf } from "../report/read.js";
import { planAround, planOf, recordedPlan } from "../run/plans.js";
import type { Run } from "../run/run.js";
import type { Message } from "../session/session.js";
import { openOrSend, sleep } from "./continue.js";
import { restoreGivenSecrets, restoreMadeSecrets } from "./secrets.js";

export async function cancelRun(parts: Parts, runId: string, options: ContinueOptions): Promise<ExecutionResult> {
  const cancel = async (run: Run): Promise<Plan | undefined> => {
    const { history, writer, codec } = run;
    const { root, end } = history;
    if (!history.run) {
      const {
        playbookName: name = "",
        startTime = new Date(parts.host.now()).toISOString(),
        inputs = {},
      } = writer.legacy ?? {};
      run.record({
        type: "run",
        name,
        nonce: parts.host.uniqueId(),
        inputs: codec.encodeFields(inputs),
        imported: { startTime, variables: {} },
      });
    }
    run.record({ type: "resume" });
    run.record({ type: "stop", path: "", reason: "cancel" });
    // The handlers of a run that failed, or whose clean-up is now given up, have had their turn.
    // And with no block to run, no secret has to be given again.
    const unfinished = [...root.subtree(({ done }) => !done)];
    if (
      end?.status === "failed" ||
      end?.status === "cancelled" ||
      !unfinished.some((record) => mayCleanUp(run, record))
    )
      return undefined;
    await restoreGivenSecrets(run, options);
    await restoreMadeSecrets(run, options);
    return planOf(run, root);
  };
  let sent = false;
  const message = async (): Promise<Message> => {
    sent = true;
    return { type: "cancel" };
  };
  let result = await openOrSend(parts, runId, options, { message, prepare: cancel });
  while (result.status === "running" && !options.signal?.aborted) {
    await sleep(parts);
    if (!(await parts.store.holder(runId))) result = await statusOf(parts, runId);
  }
  if (result.status === "completed") {
    throw new CatalystError(
      `Run ${runId} completed before it could be cancelled.`,
      "RunEnded",
      'See "catalyst status".',
    );
  }
  // Its holder stopped for another reason before it had finished cancelling.
  const left = result.status === "paused" || result.status === "failed" || (sent && result.status === "interrupted");
  return left && !options.signal?.aborted ? cancelRun(parts, runId, options) : result;
}

/** Whether a playbook or a flow that has begun has a block that may have to run although the run is cancelled. */
function mayCleanUp(run: Run, record: StepRecord): boolean {
  if (record.done) return false;
  if (record.playbook && recordedPlan(run, record).finally) return true;
  if (!record.start || !run.actionOf(record)?.flow) return false;
  // A step of a code playbook is in no plan.
  const step = planAround(run, record).sites.get(record.site ?? "");
  if (!step) return Object.values(run.actionOf(record)?.properties ?? {}).includes("steps");
  return step.nested.some(({ block }) => !block.traits || block.traits.always);
}
