import { setTimeout as sleep } from "node:timers/promises";
import {
  type AnswerOptions,
  CatalystError,
  type ContinueOptions,
  type ExecutionOptions,
  type ExecutionResult,
  type InputParameter,
  invalidRunId,
  isRunId,
  type LoadedPlaybook,
  type PlaybookLoader,
  type PlaybookSource,
  type PlaybookState,
  type ResumeOptions,
  type RunReport,
  type Runs,
  type RunWait,
  runIdAt,
  type SessionOptions,
} from "@catalyst/definition";
import { dueTime, parseJson, stringifyJson } from "@catalyst/definition/kit";
import { variableFor } from "@catalyst/engine/internal";
import { type Client, WorkflowExecutionAlreadyStartedError, WorkflowNotFoundError } from "@temporalio/client";
import { BlobCodec, shelvedEvents } from "../blob-codec.js";
import { blobsOf, connect, type TemporalSettings } from "../connection.js";
import {
  COMMAND,
  type Command,
  DEFAULT_QUEUE,
  errorOf,
  type ForClient,
  HAS_SHELF,
  JOURNAL,
  REPORT,
  type Receipt,
  type SentJournal,
  sendable,
  WORKFLOW,
  workflowIdOf,
} from "../protocol.js";
import type { Bench } from "../worker/activities.js";
import { memoOf, runNotFound, Watcher } from "./watcher.js";

const LOOK_EVERY = 1000;

/** What a client needs of its project. `engine` checks a playbook before it is sent, and `loader` finds one by name. */
type Local = Pick<Bench, "engine" | "host"> & { loader?: PlaybookLoader };

/** Runs on Temporal. Aborting a call only stops watching. */
export class TemporalRuns implements Runs {
  private constructor(
    private readonly client: Client,
    private readonly local: Local,
    private readonly queue: string,
    private readonly blobs: BlobCodec,
  ) {}

  static async connect(options: Local & TemporalSettings): Promise<TemporalRuns> {
    const blobs = new BlobCodec(blobsOf(options.host.root, options), "client");
    return new TemporalRuns(await connect(options, blobs), options, options.queue ?? DEFAULT_QUEUE, blobs);
  }

  close(): Promise<void> {
    return this.client.connection.close();
  }

  async run(
    source: PlaybookSource,
    inputs: Record<string, unknown> = {},
    options: ExecutionOptions = {},
  ): Promise<ExecutionResult> {
    const { engine, host } = this.local;
    if (options.share) {
      const guidance = "Every client of Temporal can reach its runs already. Leave out --share, or add --local.";
      throw new CatalystError("A run on Temporal cannot be shared through git.", "InvalidOption", guidance);
    }
    const playbook = await this.#load(source);
    const loaded = sendable(playbook, await engine.validate(playbook));
    refuseSecrets(loaded.playbook.inputs?.flatMap(({ name, secret }) => (secret && name in inputs ? name : [])) ?? []);
    if (options.runId !== undefined && !isRunId(options.runId)) throw new CatalystError(...invalidRunId(options.runId));
    const { rerun, ...own } = options;
    const given = { ...(await this.#earlierInputs(rerun, loaded.playbook.inputs)), ...inputs };
    const command: Command = { type: "run", by: host.user(), loaded, inputs: given, options: dataOf(own) };
    for (let time = Date.now(); ; time++) {
      const runId = options.runId ?? runIdAt(time);
      try {
        // Only a refused run ends as a failed workflow, and its id stays free.
        const start = {
          workflowId: workflowIdOf(runId),
          taskQueue: this.queue,
          workflowIdReusePolicy: "ALLOW_DUPLICATE_FAILED_ONLY",
        } as const;
        await this.client.workflow.start(WORKFLOW, { ...start, args: [{ runId, command }] });
      } catch (error) {
        if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
        if (options.runId === undefined) continue;
        throw new CatalystError(`There is already a run "${runId}".`, "RunIdTaken", "Choose another id.");
      }
      return this.#follow(runId, 0, options);
    }
  }

  async #earlierInputs(
    rerun: ExecutionOptions["rerun"],
    declared: readonly InputParameter[] = [],
  ): Promise<Record<string, unknown>> {
    if (!rerun) return {};
    if (rerun.from !== undefined) {
      const message = "A run on Temporal cannot take the results of another.";
      throw new CatalystError(message, "InvalidOption", "Leave out --from to run every step again.");
    }
    const { inputs } = await this.report(rerun.runId);
    const kept = declared.filter(({ name, secret }) => !secret && Object.hasOwn(inputs, name));
    return Object.fromEntries(kept.map(({ name }) => [name, inputs[name]]));
  }

  async resume(runId: string, options: ResumeOptions = {}): Promise<ExecutionResult> {
    await this.#require(runId, options);
    const ended = await new Watcher(this.client, runId).ended();
    if (ended?.result.status === "completed" && options.from === undefined) return ended.result;
    return this.#send(runId, { type: "resume", by: this.local.host.user(), options: dataOf(options) }, options);
  }

  async answer(runId: string, options: AnswerOptions): Promise<ExecutionResult> {
    await this.#require(runId, options);
    return this.#send(runId, { type: "answer", by: this.local.host.user(), options: dataOf(options) }, options);
  }

  async cancel(runId: string, options: ContinueOptions = {}): Promise<ExecutionResult> {
    await this.#require(runId, options);
    return this.#send(runId, { type: "cancel", by: this.local.host.user() }, options);
  }

  /** Whether Temporal has a run of that id. One that was refused does not count. */
  has(runId: string): Promise<boolean> {
    return new Watcher(this.client, runId).exists();
  }

  /** With no worker to ask, it is what the run last left in Temporal. */
  status(runId: string): Promise<ExecutionResult> {
    return new Watcher(this.client, runId).status();
  }

  /** Its steps are known only while a worker is there to ask. */
  async report(
    runId: string,
    { values = true, brief }: { values?: boolean; brief?: boolean } = {},
  ): Promise<RunReport> {
    const watcher = new Watcher(this.client, runId);
    const result = await watcher.status();
    const report =
      (!brief && (await this.#wholeReport(watcher, result, values))) ||
      (await watcher.ask<RunReport | undefined>(REPORT, values));
    if (report) return { ...report, status: result.status };
    const { playbookName = "", startTime = "", labels = {} } = memoOf(await watcher.describe()) ?? {};
    return { ...result, playbookName, labels, startTime: Date.parse(startTime), inputs: {}, steps: [], waits: [] };
  }

  /** Of a run so long that its workflow holds only the end of its journal. */
  async #wholeReport(
    watcher: Watcher,
    { runId, status }: ExecutionResult,
    values: boolean,
  ): Promise<RunReport | undefined> {
    const sent = (await watcher.describe()).memo?.[HAS_SHELF]
      ? await watcher.ask<SentJournal>(JOURNAL, undefined)
      : undefined;
    if (!sent) return undefined;
    const shelved = await Promise.all(sent.files.map((file) => shelvedEvents(this.blobs, file)));
    const stored = {
      runId,
      events: () => [...shelved, sent.events].flat(),
      logFile: (name: string) => `${sent.logs}/${name}`,
    };
    return this.local.engine.reportOf(stored, status === "running", { values });
  }

  /** The open runs and the newest `archived` others, newest first. Temporal's list may lag by a moment. */
  async list({ archived = 0 }: { archived?: number } = {}): Promise<PlaybookState[]> {
    const states: PlaybookState[] = [];
    for (const [status, most] of [
      ["Running", Number.POSITIVE_INFINITY],
      ["Completed", archived],
    ] as const) {
      let count = 0;
      for await (const listed of most > 0
        ? this.client.workflow.list({ query: `WorkflowType = '${WORKFLOW}' AND ExecutionStatus = '${status}'` })
        : []) {
        const state = memoOf(listed);
        if (state) states.push(state);
        if (++count >= most) break;
      }
    }
    return states.sort((a, b) => b.startTime.localeCompare(a.startTime));
  }

  /** The same as `list`. */
  runs(options: { archived?: number } = {}): Promise<PlaybookState[]> {
    return this.list(options);
  }

  async #load(source: PlaybookSource): Promise<LoadedPlaybook> {
    if (typeof source !== "string") return ("playbook" in source ? source : { playbook: source }) as LoadedPlaybook;
    if (this.local.loader) return this.local.loader.load(source);
    throw new CatalystError(`There is no playbook "${source}".`, "PlaybookNotFound", "Give `connect` a `loader`.");
  }

  async #require(runId: string, { precondition }: ContinueOptions): Promise<void> {
    precondition?.(await this.report(runId, { values: false }));
  }

  async #send(runId: string, command: Command, options: ContinueOptions): Promise<ExecutionResult> {
    refuseSecrets(Object.keys(options.inputs ?? {}));
    const watcher = new Watcher(this.client, runId);
    await watcher.warnIfUnserved(options);
    const { signal = new AbortController().signal } = options;
    const handle = this.client.workflow.getHandle(workflowIdOf(runId));
    // An update waits for a worker, of which there may be none.
    const reply = await this.client
      .withAbortSignal(signal, () => handle.executeUpdate<ForClient<Receipt>, [Command]>(COMMAND, { args: [command] }))
      .catch(async (error: unknown) => {
        if (signal.aborted) return undefined;
        if (!(error instanceof WorkflowNotFoundError)) throw error;
        const status = (await watcher.ended())?.result.status;
        throw status
          ? new CatalystError(
              `Run ${runId} ${status === "completed" ? "has completed" : "was cancelled"}.`,
              "RunEnded",
              "Start a new run.",
            )
          : runNotFound(runId);
      });
    if (!reply) return watcher.unwatched();
    const receipt = reply.forClient;
    if ("refusal" in receipt) throw errorOf(receipt.refusal);
    return receipt.from === undefined ? watcher.status() : this.#follow(runId, receipt.from, options);
  }

  async #follow(runId: string, start: number, options: SessionOptions): Promise<ExecutionResult> {
    const { ask, follow, signal = new AbortController().signal } = options;
    const watcher = new Watcher(this.client, runId);
    let { result, next } = await watcher.follow(start, options);
    const movesByItself = ({ kind, poll }: RunWait): boolean => poll === true || kind === "timer";
    while (
      follow &&
      dueTime({ ...result, waiting: result.waiting.filter(movesByItself) }) !== undefined &&
      !signal.aborted
    ) {
      await sleep(LOOK_EVERY);
      ({ result, next } = await watcher.follow(next, options));
    }
    const waits =
      ask && result.status === "paused" ? (await this.report(runId, { values: false, brief: true })).waits : [];
    for (const wait of waits.filter(({ kind, poll }) => !poll && kind !== "timer" && kind !== "task")) {
      const answer = await ask?.(wait, signal);
      if (answer) return this.answer(runId, { ...options, ...answer, precondition: undefined, step: wait.step });
    }
    return result;
  }
}

/** The options that mean something to the workflow. */
function dataOf<T extends ContinueOptions>({
  signal: _signal,
  follow: _follow,
  inputs: _inputs,
  share: _share,
  takeOver: _takeOver,
  ...options
}: T): T {
  if (options.envFiles?.length) {
    const guidance = "Set those variables in the workers' environment, or add --local.";
    throw new CatalystError("A run on Temporal cannot read this machine's --env-file.", "InvalidOption", guidance);
  }
  return parseJson(stringifyJson(options)) as T;
}

function refuseSecrets([name]: string[]): void {
  if (name === undefined) return;
  const guidance = `Set ${variableFor(name)} in the workers' environment in its place.`;
  throw new CatalystError(
    `The secret "${name}" would enter Temporal's history if it were sent.`,
    "SecretNotSent",
    guidance,
  );
}
