import { isCatalystError, type JournalEvent, type PlaybookState } from "@catalyst/definition";
import { dueTime } from "@catalyst/definition/kit";
import type { ContinueOptions, ExecutionResult, RunReport } from "@catalyst/engine";
import { variableFor } from "@catalyst/engine/internal";
import {
  ApplicationFailure,
  allHandlersFinished,
  CancellationScope,
  condition,
  defineQuery,
  defineUpdate,
  makeContinueAsNewFunc,
  patched,
  setHandler,
  upsertMemo,
  workflowInfo,
} from "@temporalio/workflow";
import {
  COMMAND,
  type Command,
  type ForClient,
  JOURNAL,
  type Memo,
  POLL,
  type Progress,
  REPORT,
  type Receipt,
  type Refusal,
  refusalOf,
  type SentJournal,
  type Shelf,
} from "../protocol.js";
import { activitiesOn } from "./activities.js";
import { Feed, type FeedState } from "./feed.js";
import { SHELVED, WorkflowJournal } from "./journal.js";
import { createWalker, type Holdings, type Walker } from "./walker.js";

/** What an execution begins with. The first has a `run` command, and each later one what the last had come to. */
export interface Beginning {
  runId: string;
  command?: Command;
  result?: ExecutionResult;
  holdings?: Holdings;
  feed?: FeedState;
  shelf?: Shelf;
  secretInputs?: string[];
  /** Options that last until the run next waits. */
  session?: ContinueOptions;
}

/** Temporal suggests a new execution long before its limits. This is for a server that is set not to. */
const LONGEST_HISTORY = 10_000;
const MEMO_WAITS = 20;
/** The time between two looks at a step that polls. It doubles while nothing changes, since each look is journaled. */
const [FIRST_LOOK, LONGEST_LOOK] = [10_000, 300_000];

/** One run, from its start until it completes or is cancelled. While it is paused or failed it waits for a command. */
export function catalystRun(beginning: Beginning, ...segments: JournalEvent[][]): Promise<ForClient<Progress>> {
  const run = new RunWorkflow(beginning, new WorkflowJournal(segments, beginning.shelf));
  // Temporal's own cancel becomes ours, so that `finally` blocks still run.
  CancellationScope.current().cancelRequested.catch(() => run.cancel());
  return CancellationScope.nonCancellable(() => run.live());
}

class RunWorkflow {
  readonly #feed: Feed;
  readonly #drain = new AbortController();
  #walker: Walker | undefined;
  #result: ExecutionResult;
  #secretInputs: string[];
  #session: ContinueOptions;
  /** How many commands are at work. The first is the beginning itself. */
  #busy = 1;
  #cancelling = false;
  #user = "";
  #polls = false;
  #looks = { at: "", after: FIRST_LOOK };

  constructor(
    private readonly beginning: Beginning,
    private readonly journal: WorkflowJournal,
  ) {
    const { runId, result, feed, secretInputs = [], session = {} } = beginning;
    this.#result = result ?? { runId, status: "running", outputs: {}, error: null, waiting: [], failures: [] };
    this.#feed = new Feed(feed);
    this.#secretInputs = secretInputs;
    this.#session = session;
  }

  cancel(): void {
    this.#cancelling = true;
    if (this.#busy > 0) void this.#walker?.store.send(this.beginning.runId, { type: "cancel" });
  }

  async live(): Promise<ForClient<Progress>> {
    const { runId, command, holdings = { locks: [], variables: [] } } = this.beginning;
    setHandler(defineQuery<ForClient<Progress>, [number]>(POLL), (from) => ({ forClient: this.#progress(from) }));
    setHandler(defineUpdate<ForClient<Receipt>, [Command]>(COMMAND), async (given) => {
      await condition(() => this.#walker !== undefined);
      return { forClient: await CancellationScope.nonCancellable(() => this.#obey(given)) };
    });
    // A query cannot fetch the shelf. A client that wants every step of a long run reads it for itself.
    setHandler(defineQuery<ForClient<RunReport | undefined>, [boolean]>(REPORT), (values) => ({
      forClient: this.#walker?.engine.reportOf(this.#walker.store.stored(), this.#busy > 0, {
        values,
        brief: this.journal.files.length > 0,
      }),
    }));
    setHandler(defineQuery<ForClient<SentJournal>>(JOURNAL), () => ({
      forClient: {
        files: this.journal.files,
        events: this.journal.segments().flat(),
        logs: this.#walker?.store.stored().logFile("") ?? "",
      },
    }));

    this.#walker = await createWalker(runId, this.journal, holdings, {
      user: () => this.#user,
      onMove: () => this.#watchHistory(),
      onSnapshot: remember,
    });
    const first = command ? await this.#obey(command) : {};
    if ("refusal" in first && command?.type === "run") {
      throw ApplicationFailure.create({
        message: first.refusal.message,
        type: first.refusal.code,
        nonRetryable: true,
        details: [{ forClient: first.refusal }],
      });
    }
    this.#busy--;

    for (let refusal: Refusal | undefined; ; ) {
      await condition(() => this.#busy === 0 && allHandlersFinished());
      if (this.#ended) break;
      this.#watchHistory();
      if (this.#drain.signal.aborted && !this.#cancelling) {
        if (!this.journal.canShelve || !patched("shelves")) await this.#continueAsNew();
        // A command may arrive meanwhile, so all is looked at again.
        await this.journal.shelve();
        continue;
      }
      const due = refusal ? Number.POSITIVE_INFINITY : this.#dueTime();
      const wait = due - Date.now();
      const woken = (): boolean => this.#busy > 0 || (this.#cancelling && !refusal);
      if (wait > 0 && !woken()) await (Number.isFinite(wait) ? condition(woken, wait) : condition(woken));
      const own: Command = this.#cancelling
        ? { type: "cancel", by: this.#user }
        : { type: "resume", by: this.#user, options: { unchanged: true, poll: this.#polls } };
      const receipt = this.#busy > 0 ? {} : await this.#obey(own);
      refusal = "refusal" in receipt ? receipt.refusal : undefined;
      if (refusal) this.#feed.add({ type: "warning", message: `${refusal.message} ${refusal.guidance}` });
    }
    await activitiesOn().tidy(runId);
    await condition(allHandlersFinished);
    return { forClient: this.#progress(0) };
  }

  get #ended(): boolean {
    return this.#result.status === "completed" || this.#result.status === "cancelled";
  }

  /** When the run can move by itself. */
  #dueTime(): number {
    const { status, waiting } = this.#result;
    this.#polls = false;
    if (status === "running") return 0;
    const at = waiting.flatMap(({ step, poll }) => (poll ? step : [])).join("\n");
    this.#looks = { at, after: at === this.#looks.at ? Math.min(2 * this.#looks.after, LONGEST_LOOK) : FIRST_LOOK };
    // The history of an older worker has no timer for these.
    this.#polls = at !== "" && patched("polls");
    const nextLook = this.#polls ? Date.now() + this.#looks.after : Number.POSITIVE_INFINITY;
    return dueTime(this.#result, nextLook) ?? Number.POSITIVE_INFINITY;
  }

  #progress(from: number): Progress {
    const active = this.#busy > 0 || this.#result.status === "running" || (this.#cancelling && !this.#ended);
    const result = active ? { ...this.#result, status: "running" as const, error: null, waiting: [] } : this.#result;
    return { active, result, events: this.#feed.since(from), next: this.#feed.length };
  }

  /** Resolves once the command has been refused, has begun to walk the run, or has been taken by the walk in hand. */
  #obey(command: Command): Promise<Receipt> {
    const from = this.#feed.length;
    this.#user = command.by;
    if (command.type === "cancel" && this.#busy > 0 && !this.#ended) {
      this.cancel();
      return Promise.resolve({ from });
    }
    this.#busy++;
    return new Promise((resolve) => {
      let walked = false;
      const onEvent: ContinueOptions["onEvent"] = (event) => {
        this.#feed.add(event);
        if (event.type !== "run-start") return;
        walked = true;
        resolve({ from });
      };
      this.#callWithJournal(command, onEvent)
        .then((result) => {
          if (result.status === "running" && !walked) return resolve({});
          // Drained for a new execution, which goes on at once.
          this.#result = result.status === "interrupted" && !result.error ? { ...result, status: "running" } : result;
          resolve({ from });
        })
        .catch((error: unknown) => {
          this.#cancelling &&= command.type !== "cancel";
          resolve({ refusal: refusalOf(error) });
        })
        .finally(() => this.#busy--);
    });
  }

  /** Most commands get by on the summary. One that reads on to the shelf does so before it changes anything. */
  #callWithJournal(command: Command, onEvent: ContinueOptions["onEvent"]): Promise<ExecutionResult> {
    const call = (): Promise<ExecutionResult> => this.#call(command, onEvent);
    if (this.journal.files.length === 0) return call();
    // The exception is an answer to a walk in hand, which is looked for in the journal once it has been given.
    if (command.type === "answer" && this.#busy > 1) return this.journal.fetch().then(call);
    return call().catch((error: unknown) =>
      isCatalystError(error) && error.code === SHELVED ? this.journal.fetch().then(call) : Promise.reject(error),
    );
  }

  async #call(command: Command, onEvent: ContinueOptions["onEvent"]): Promise<ExecutionResult> {
    const { engine, env, readSecrets } = this.#walker as Walker;
    const { runId } = this.beginning;
    const playbook = command.type === "run" ? command.loaded.playbook : undefined;
    await readSecrets(playbook);
    if (playbook)
      this.#secretInputs =
        playbook.inputs?.flatMap(({ name, secret }) => (secret && env[variableFor(name)] ? name : [])) ?? [];
    if ("options" in command && !("unchanged" in command.options))
      this.#session = { waitForLock: command.options.waitForLock };
    const inputs = Object.fromEntries(this.#secretInputs.map((name) => [name, env[variableFor(name)]]));
    const shared = { ...this.#session, onEvent, inputs, drain: this.#drain.signal };
    switch (command.type) {
      case "run":
        return engine.run(command.loaded, { ...command.inputs, ...inputs }, { ...command.options, ...shared, runId });
      case "resume":
        return engine.resume(runId, { ...command.options, ...shared });
      case "answer":
        return engine.answer(runId, { by: command.by, ...command.options, ...shared });
      case "cancel":
        return engine.cancel(runId, { ...shared, drain: undefined });
    }
  }

  #watchHistory(): void {
    const { continueAsNewSuggested, historyLength } = workflowInfo();
    if (continueAsNewSuggested || historyLength > LONGEST_HISTORY) this.#drain.abort();
  }

  #continueAsNew(): Promise<never> {
    const { holdings } = this.#walker as Walker;
    const next = {
      result: this.#result,
      holdings: holdings(),
      feed: this.#feed.state,
      shelf: this.journal.shelf,
      secretInputs: this.#secretInputs,
      session: this.#session,
    };
    // A memo that was set during an execution is not handed on by itself.
    const continueAsNew = makeContinueAsNewFunc<typeof catalystRun>({ memo: workflowInfo().memo });
    return continueAsNew({ runId: this.beginning.runId, ...next }, ...this.journal.segments());
  }
}

function remember(snapshot: PlaybookState): void {
  const waiting = snapshot.waiting
    ?.slice(0, MEMO_WAITS)
    .map((wait) => ({ ...wait, message: wait.message.slice(0, 1000) }));
  const status = snapshot.status === "interrupted" && !snapshot.error ? "running" : snapshot.status;
  const memo: Memo = { state: { ...snapshot, status, waiting, inputs: {}, variables: {}, completedSteps: [] } };
  upsertMemo({ catalyst: { forClient: memo } });
}
