import {
  CatalystError,
  type JournalEvent,
  type PlaybookState,
  type ResourceLocks,
  type RunHolder,
  type RunMessage,
  type RunStore,
  type RunWriter,
  type StoredRun,
} from "@catalyst/definition";
import { activitiesOn, answerOf } from "./activities.js";

/** One run's journal, in its workflow's memory. Temporal's replay brings it back, and segments carry it over. */
export class WorkflowStore implements RunStore {
  /** This execution's events, as text, since the engine may change what it has appended. */
  readonly #lines: string[] = [];
  readonly #messages: RunMessage[] = [];
  #held = false;
  #listener: (() => void) | undefined;

  constructor(
    private readonly runId: string,
    private readonly earlier: JournalEvent[][],
    /** The names of the locks that the run holds. */
    readonly lockNames: Set<string>,
    private readonly hooks: { logFile(name: string): string; onSnapshot(state: PlaybookState): void },
  ) {}

  readonly locks: ResourceLocks = {
    acquire: async (names, runId) => {
      if (names.some((name) => !this.lockNames.has(name))) await answerOf(activitiesOn().acquire(names, runId));
      for (const name of names) this.lockNames.add(name);
    },
    release: async (runId, names = [...this.lockNames]) => {
      if (names.length > 0) await activitiesOn().release(runId, names);
      for (const name of names) this.lockNames.delete(name);
    },
  };

  /** The whole journal, one segment for each execution. A segment never changes, so it is stored only once. */
  segments(): JournalEvent[][] {
    return [...this.earlier, this.#lines.map((line) => JSON.parse(line) as JournalEvent)];
  }

  create(): Promise<RunWriter> {
    return this.open();
  }

  async open(): Promise<RunWriter> {
    if (this.#held)
      throw new CatalystError(`Run ${this.runId} is running.`, "RunLocked", "Wait for it to pause or end.");
    this.#held = true;
    return {
      ...(await this.read()),
      append: (event) => void this.#lines.push(JSON.stringify(event)),
      flush: async () => {},
      saveSnapshot: async (state) => this.hooks.onSnapshot(state),
      onMessage: (listener) => {
        this.#listener = listener;
        if (this.#messages.length > 0) listener();
      },
      receive: async (handle) => {
        for (; this.#messages[0]; this.#messages.shift()) await handle(this.#messages[0]);
      },
      close: async () => {
        this.#held = false;
        this.#listener = undefined;
      },
    };
  }

  async read(): Promise<StoredRun> {
    return this.stored();
  }

  stored(): StoredRun {
    // The engine changes the run's first event as it folds, which must not reach a segment.
    const events = (): JournalEvent[] =>
      this.segments().flatMap((segment, at) => (at === 0 ? segment.map((event) => ({ ...event })) : segment));
    return { runId: this.runId, events, logFile: this.hooks.logFile };
  }

  async holder(): Promise<RunHolder | undefined> {
    return this.#held ? { pid: 0, host: "temporal", since: "" } : undefined;
  }

  async list(): Promise<[]> {
    return [];
  }

  async send(_runId: string, message: RunMessage): ReturnType<RunStore["send"]> {
    this.#messages.push(message);
    this.#listener?.();
    return {
      pending: async () => this.#messages.includes(message),
      withdraw: async () =>
        void this.#messages.splice(this.#messages.indexOf(message), this.#messages.includes(message) ? 1 : 0),
    };
  }
}
