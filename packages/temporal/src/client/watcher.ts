import { setTimeout as sleep } from "node:timers/promises";
import {
  CatalystError,
  type ExecutionResult,
  isCatalystError,
  type PlaybookState,
  type SessionOptions,
} from "@catalyst/definition";
import {
  ApplicationFailure,
  type Client,
  type WorkflowExecutionDescription,
  WorkflowFailedError,
  type WorkflowHandle,
  WorkflowNotFoundError,
} from "@temporalio/client";
import {
  errorOf,
  type ForClient,
  type Memo,
  POLL,
  type Progress,
  REPORT,
  type Refusal,
  workflowIdOf,
} from "../protocol.js";

const POLL_EVERY = 150;
/** How long a worker has to answer a query. */
const PATIENCE = 8000;
const LOOKS_PER_CHECK = 100;
const WORKFLOW_QUEUE = 1;

/** Looks at one run. Nothing that it does adds to the run's history. */
export class Watcher {
  readonly #handle: WorkflowHandle;

  constructor(
    private readonly client: Client,
    private readonly runId: string,
  ) {
    this.#handle = client.workflow.getHandle(workflowIdOf(runId));
  }

  describe(): Promise<WorkflowExecutionDescription> {
    return this.#handle.describe().catch((error: unknown) => {
      throw error instanceof WorkflowNotFoundError ? runNotFound(this.runId) : error;
    });
  }

  /** Only a run that was refused ends as a failed workflow. */
  exists(): Promise<boolean> {
    return this.#handle.describe().then(
      ({ status }) => status.name !== "FAILED",
      (error: unknown) => (error instanceof WorkflowNotFoundError ? false : Promise.reject(error)),
    );
  }

  /** What a caller gets who has stopped watching. */
  unwatched(): ExecutionResult {
    return { runId: this.runId, status: "running", outputs: {}, error: null, waiting: [], failures: [] };
  }

  /** How the run ended, if it has. Throws the refusal of one that never began. */
  async ended(): Promise<Progress | undefined> {
    const { name } = (await this.describe()).status;
    if (name === "RUNNING" || name === "CONTINUED_AS_NEW") return undefined;
    try {
      return ((await this.#handle.result()) as ForClient<Progress>).forClient;
    } catch (error) {
      if (!(error instanceof WorkflowFailedError)) throw error;
      const [details] = (error.cause instanceof ApplicationFailure && error.cause.details) || [];
      if (details) throw errorOf((details as ForClient<Refusal>).forClient);
      const why = {
        code: "WorkflowClosed",
        message: `Its workflow is ${name.toLowerCase()}.`,
        guidance: "Start a new run.",
        step: null,
      };
      return {
        active: false,
        result: { runId: this.runId, status: "cancelled", outputs: {}, error: why, waiting: [], failures: [] },
        events: [],
        next: 0,
      };
    }
  }

  /** Undefined when no worker answers in time. */
  async ask<T>(query: string, argument: unknown): Promise<T | undefined> {
    try {
      return (
        await this.client.withDeadline(Date.now() + PATIENCE, () =>
          this.#handle.query<ForClient<T>, [unknown]>(query, argument),
        )
      ).forClient;
    } catch (error) {
      if (isCatalystError(error)) throw error;
      return undefined;
    }
  }

  async status(): Promise<ExecutionResult> {
    const progress = (await this.ended()) ?? (await this.ask<Progress>(POLL, Number.MAX_SAFE_INTEGER));
    if (progress && !progress.active) return progress.result;
    const report = progress && (await this.ask<ExecutionResult | undefined>(REPORT, false));
    if (progress) return { ...progress.result, waiting: report?.waiting ?? [], failures: report?.failures ?? [] };
    const { status = "running", error = null, waiting = [] } = memoOf(await this.describe()) ?? {};
    return { runId: this.runId, status, outputs: {}, error, waiting, failures: [] };
  }

  /** Passes the run's events on until it pauses or ends. It outlasts lost workers and a restart of the server. */
  async follow(from: number, { onEvent, signal }: SessionOptions): Promise<Pick<Progress, "result" | "next">> {
    let next = from;
    await this.warnIfUnserved({ onEvent });
    for (let looks = 1; !signal?.aborted; looks++) {
      if (looks % LOOKS_PER_CHECK === 0) await this.#warnIfStuck({ onEvent });
      const ended = await this.ended().catch((error: unknown) =>
        isCatalystError(error) ? Promise.reject(error) : undefined,
      );
      const progress = ended ?? (await this.ask<Progress>(POLL, next));
      if (progress) {
        for (const event of progress.events.slice(Math.max(0, progress.events.length - (progress.next - next))))
          onEvent?.(event);
        next = Math.max(next, progress.next);
        const closing = !ended && (progress.result.status === "completed" || progress.result.status === "cancelled");
        if (!progress.active && !closing) return { result: progress.result, next };
      }
      await sleep(POLL_EVERY);
    }
    return { result: this.unwatched(), next };
  }

  /** Temporal tries a failed workflow task again for ever, and tells nobody. */
  async #warnIfStuck({ onEvent }: SessionOptions): Promise<void> {
    const attempt = (await this.describe().catch(() => undefined))?.raw.pendingWorkflowTask?.attempt ?? 0;
    if (attempt > 2)
      onEvent?.({
        type: "warning",
        message:
          "The workers keep failing to walk this run. See their logs. After an upgrade, it may need a worker of the release that began it.",
      });
  }

  async warnIfUnserved({ onEvent }: SessionOptions): Promise<void> {
    const { taskQueue: name } = await this.describe();
    const { namespace } = this.client.options;
    const { pollers } = await this.client.workflowService.describeTaskQueue({
      namespace,
      taskQueue: { name },
      taskQueueType: WORKFLOW_QUEUE,
    });
    if (pollers.length === 0)
      onEvent?.({
        type: "warning",
        runId: this.runId,
        message: `No worker serves the queue "${name}" yet. Start one with "catalyst worker".`,
      });
  }
}

export function memoOf({ memo }: { memo?: Record<string, unknown> }): PlaybookState | undefined {
  return (memo?.catalyst as ForClient<Memo> | undefined)?.forClient.state;
}

export function runNotFound(runId: string): CatalystError {
  return new CatalystError(
    `Temporal has no run "${runId}".`,
    "RunNotFound",
    'List the runs with "catalyst runs --temporal".',
  );
}
