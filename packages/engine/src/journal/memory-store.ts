import {
  CatalystError,
  type JournalEvent,
  type PlaybookState,
  type ResourceLocks,
  type RunHolder,
  type RunMessage,
  type RunStore,
  type RunWriter,
  runIdAt,
  type StoredRun,
} from "@catalyst/definition";

interface MemoryRun {
  lines: string[];
  messages: RunMessage[];
  state?: PlaybookState;
  holder?: RunHolder;
}

/** Keeps runs for as long as this process lives. It is the engine's store unless it is given another. */
export class MemoryRunStore implements RunStore {
  readonly #runs = new Map<string, MemoryRun>();
  readonly #owners = new Map<string, string>();

  readonly locks: ResourceLocks = {
    acquire: async (names, runId) => {
      const held = names.find((name) => (this.#owners.get(name) ?? runId) !== runId);
      if (held !== undefined) {
        const message = `The lock "${held}" is held by run ${this.#owners.get(held)}.`;
        throw new CatalystError(message, "ResourceLocked", "Wait for that run to end, or cancel it.");
      }
      for (const name of names) this.#owners.set(name, runId);
    },
    release: async (runId, names) => {
      for (const name of names ?? [...this.#owners.keys()])
        if (this.#owners.get(name) === runId) this.#owners.delete(name);
    },
  };

  async create({ runId, startTime }: { runId?: string; startTime: number }): Promise<RunWriter> {
    if (runId !== undefined && this.#runs.has(runId)) {
      throw new CatalystError(`There is already a run "${runId}".`, "RunIdTaken", "Choose another id.");
    }
    let id = runId;
    for (let time = startTime; id === undefined || this.#runs.has(id); time++) {
      id = runIdAt(time);
    }
    this.#runs.set(id, { lines: [], messages: [] });
    return this.open(id);
  }

  async open(runId: string): Promise<RunWriter> {
    const run = this.#find(runId);
    if (run.holder) throw new CatalystError(`Run ${runId} is running.`, "RunLocked", "Wait for it to stop.");
    run.holder = { pid: 0, host: "", since: "" };
    return {
      ...(await this.read(runId)),
      append: (event) => void run.lines.push(JSON.stringify(event)),
      flush: async () => {},
      saveSnapshot: async (state) => void Object.assign(run, { state }),
      receive: async (handle) => {
        for (; run.messages[0]; run.messages.shift()) await handle(run.messages[0]);
      },
      close: async () => {
        run.holder = undefined;
        if (run.lines.length === 0) this.#runs.delete(runId);
      },
    };
  }

  async read(runId: string): Promise<StoredRun> {
    const { lines } = this.#find(runId);
    return { runId, events: () => lines.map((line) => JSON.parse(line) as JournalEvent), logFile: () => undefined };
  }

  async holder(runId: string): Promise<RunHolder | undefined> {
    return this.#runs.get(runId)?.holder;
  }

  async list(): Promise<{ runId: string; state?: PlaybookState }[]> {
    return Array.from(this.#runs, ([runId, { state }]) => ({ runId, state })).reverse();
  }

  async send(runId: string, message: RunMessage): ReturnType<RunStore["send"]> {
    const run = this.#find(runId);
    run.messages.push(message);
    return {
      pending: async () => run.messages.includes(message),
      withdraw: async () => void Object.assign(run, { messages: run.messages.filter((other) => other !== message) }),
    };
  }

  #find(runId: string): MemoryRun {
    const run = this.#runs.get(runId);
    if (!run) throw new CatalystError(`There is no run "${runId}".`, "RunNotFound", "Check the run's id.");
    return run;
  }
}
