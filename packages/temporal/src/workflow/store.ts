import {
  CatalystError,
  type PlaybookState,
  type ResourceLocks,
  type RunHolder,
  type RunMessage,
  type RunStore,
  type RunWriter,
  type StoredRun,
} from "@catalyst/definition";
import { activitiesOn, answerOf } from "./activities.js";
import type { WorkflowJournal } from "./journal.js";

/** The store of one run, inside its workflow. */
export class WorkflowStore implements RunStore {
  readonly #messages: RunMessage[] = [];
  #held = false;
  #listener: (() => void) | undefined;

  constructor(
    private readonly runId: string,
    private readonly journal: WorkflowJournal,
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

  create(): Promise<RunWriter> {
    return this.open();
  }

  async open(): Promise<RunWriter> {
    if (this.#held)
      throw new CatalystError(`Run ${this.runId} is running.`, "RunLocked", "Wait for it to pause or end.");
    this.#held = true;
    return {
      ...(await this.read()),
      append: (event) => this.journal.append(event),
      saveSummary: (data) => this.journal.saveSummary(data),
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
    const { events, summary } = this.journal;
    return { runId: this.runId, events, summary, logFile: this.hooks.logFile };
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
