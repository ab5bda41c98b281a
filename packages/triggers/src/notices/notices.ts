import { randomUUID } from "node:crypto";
import { isCatalystError, NOTICE_LABEL, type Records, type Refusal, type Runs } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { eventOf, keyOf, type NoticeEvent, questionsOf, type Reason, reasonOf, stopOf } from "./occasion.js";

export interface NoticeOptions {
  /** Reads the runs that notices are about. */
  runs: Pick<Runs, "report">;
  /** Runs the playbook that sends them. It must not give notices itself. */
  sender: Pick<Runs, "run" | "resume" | "status">;
  playbook: string;
  on?: readonly Reason[];
  /** What may still have to be told, so that another process can do it after a crash. */
  outbox: Records;
  /** For each unfinished run, what has been told. */
  told: Records;
  /** The address of the project's page. */
  serverUrl(): string | undefined;
}

/** A run to look at once it has stopped, or a notice that is about no run. */
type Entry = { runId: string } | { id: string; event: NoticeEvent };
type Warn = (message: string) => void;

const KEPT_FOR = 7 * 86_400_000;

/**
 * Sends each notice as a run of its own, whose id is made from what it tells. So two processes, or one that has crashed
 * and its successor, cannot both send it. No method here rejects: a problem goes to `warn`.
 */
export class Notices {
  readonly #on: readonly Reason[];
  /** The entries that this process is seeing to. */
  readonly #busy = new Set<string>();
  #lastProblem = "";

  constructor(private readonly options: NoticeOptions) {
    this.#on = options.on ?? ["waiting", "failed", "interrupted"];
  }

  /** Notes that a run is under way. The function that it gives sends what is due once the run has stopped. */
  expect(runId: string, warn: Warn): () => Promise<void> {
    return this.#add({ runId }, warn);
  }

  /** Tells of a start that was refused or skipped, as of a failure. It does so once for each `key`. */
  async refused(
    { key, playbook, error }: { key: string; playbook: string; error: Refusal },
    warn: Warn,
  ): Promise<void> {
    if (!this.#on.includes("failed")) return;
    const server = this.options.serverUrl();
    const event: NoticeEvent = {
      ...{ runId: null, status: "failed", outputs: {}, error: { ...error, step: null }, waiting: [], failures: [] },
      reason: "failed",
      playbook,
      url: server === undefined ? null : `${server}#schedules`,
      commands: [],
    };
    await this.#add({ id: keyOf([playbook, key]), event }, warn)();
  }

  /** Sends what other processes have left unsent: all of it, or what is about one run. */
  async sweep(warn: Warn, runId?: string): Promise<void> {
    const { outbox } = this.options;
    try {
      for (const key of outbox.keys()) {
        const entry = this.#busy.has(key) ? undefined : outbox.get<Entry>(key);
        if (!entry || (runId !== undefined && !("runId" in entry && entry.runId === runId))) continue;
        // What refuses one notice, such as a missing address, would refuse the next.
        if (await this.#settle(key, entry, warn)) continue;
        if (Number.parseInt(key, 10) < Date.now() - KEPT_FOR) outbox.remove(key);
        return;
      }
    } catch (error) {
      this.#complain(error, warn);
    }
  }

  #add(entry: Entry, warn: Warn): () => Promise<void> {
    const key = `${Date.now()}-${randomUUID()}`;
    this.#busy.add(key);
    try {
      this.options.outbox.put(key, entry);
    } catch (error) {
      this.#complain(error, warn);
    }
    return async () => void (await this.#settle(key, entry, warn));
  }

  /** Gives false if the notice was refused. Its entry then stays, for a process that has what it needs. */
  async #settle(key: string, entry: Entry, warn: Warn): Promise<boolean> {
    this.#busy.add(key);
    try {
      const isDone = await ("runId" in entry ? this.#tell(entry.runId, warn) : this.#send(entry.id, entry.event, warn));
      if (isDone) this.options.outbox.remove(key);
      return true;
    } catch (error) {
      this.#complain(error, warn);
      return false;
    } finally {
      this.#busy.delete(key);
    }
  }

  /** Gives false while it is too early to say. */
  async #tell(runId: string, warn: Warn): Promise<boolean> {
    const { runs, told, serverUrl } = this.options;
    const report = await runs.report(runId, { values: false }).catch(unless("RunNotFound", "RunEnded"));
    if (report?.status === "running") return false;
    const hasEnded = !report || report.status === "completed" || report.status === "cancelled";
    const reason = report && !(NOTICE_LABEL in report.labels) ? reasonOf(report) : undefined;
    if (report && reason && this.#on.includes(reason)) {
      const known = new Set(told.get<string[]>(runId));
      const questions = questionsOf(report);
      const fresh = (reason === "waiting" ? questions : [stopOf(report)]).filter((key) => !known.has(key));
      if (fresh.length === 0) return true;
      if (!(await this.#send(keyOf(fresh), eventOf(report, reason, serverUrl()), warn))) return false;
      if (!hasEnded) told.put(runId, [...questions.filter((key) => known.has(key)), ...fresh]);
    }
    if (hasEnded) told.remove(runId);
    return true;
  }

  /** Gives false while another process is sending it. */
  async #send(id: string, event: NoticeEvent, warn: Warn): Promise<boolean> {
    const { sender, playbook } = this.options;
    const runId = `notice-${id}`;
    const labels = { [NOTICE_LABEL]: event.runId ?? event.playbook };
    let result = await sender.run(playbook, { event }, { runId, labels }).catch(unless("RunIdTaken"));
    if (!result) {
      const earlier = await sender.status(runId).catch(unless("RunNotFound"));
      if (earlier?.status !== "interrupted") return earlier !== undefined && earlier.status !== "running";
      result = await sender.resume(runId, { unchanged: true }).catch(unless("RunLocked"));
    }
    const problem = result?.error ?? result?.waiting[0];
    if (problem) warn(`A notice may not have arrived. ${problem.message} See "catalyst status ${runId}".`);
    return result !== undefined;
  }

  #complain(error: unknown, warn: Warn): void {
    const problem = `A notice was not sent, and is kept for later. ${messageOf(error)}`;
    if (problem !== this.#lastProblem) warn(problem);
    this.#lastProblem = problem;
  }
}

function unless(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (isCatalystError(error) && codes.includes(error.code)) return undefined;
    throw error;
  };
}
