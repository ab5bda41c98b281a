import { CatalystError, type ResourceLocks } from "@catalyst/definition";
import { type Client, WorkflowExecutionAlreadyStartedError, WorkflowNotFoundError } from "@temporalio/client";
import { workflowIdOf } from "../protocol.js";

/** A lock is a workflow that no worker runs: Temporal lets only one of an id be open, on any machine. */
export function temporalLocks(client: Client): ResourceLocks {
  const idOf = (name: string): string => `catalyst-lock-${name}`;
  const describe = async (workflowId: string): Promise<{ holder: string; execution: string } | undefined> => {
    const found = await client.workflow.getHandle(workflowId).describe().catch(unlessGone);
    return found?.status.name === "RUNNING"
      ? { holder: String(found.memo?.holder), execution: found.runId }
      : undefined;
  };
  // By its execution's id, so that a rival who is late cannot free the winner's lock.
  const free = (name: string, execution: string): Promise<unknown> =>
    client.workflow.getHandle(idOf(name), execution).terminate("freed").catch(unlessGone);

  /** Gives whether it was newly taken. */
  const take = async (name: string, runId: string): Promise<boolean> => {
    for (;;) {
      try {
        await client.workflow.start("catalystLock", {
          workflowId: idOf(name),
          taskQueue: "catalyst-locks",
          memo: { holder: runId },
        });
        return true;
      } catch (error) {
        if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
      }
      const lock = await describe(idOf(name));
      if (lock?.holder === runId) return false;
      if (lock && (await describe(workflowIdOf(lock.holder)))) {
        const guidance = `Wait for it with --wait-for-lock, or end that run with "catalyst cancel ${lock.holder}".`;
        throw new CatalystError(`The lock "${name}" is held by run ${lock.holder}.`, "ResourceLocked", guidance);
      }
      if (lock) await free(name, lock.execution);
    }
  };

  const release: ResourceLocks["release"] = async (runId, names = []) => {
    for (const name of names) {
      const lock = await describe(idOf(name));
      if (lock?.holder === runId) await free(name, lock.execution);
    }
  };
  const acquire: ResourceLocks["acquire"] = async (names, runId) => {
    const taken: string[] = [];
    try {
      for (const name of names.toSorted()) if (await take(name, runId)) taken.push(name);
    } catch (error) {
      await release(runId, taken);
      throw error;
    }
  };
  return { acquire, release };
}

function unlessGone(error: unknown): undefined {
  if (error instanceof WorkflowNotFoundError) return undefined;
  throw error;
}
