import { CatalystError, isCatalystError, type PlaybookState, type RunReport } from "@catalyst/definition";
import type { RunIndex } from "../runs/run-index.js";
import { hasEnded, isQueued } from "../runs/summary.js";
import type { ServeServices } from "../services.js";
import { DEFAULTS } from "../settings.js";
import type { Refusals } from "../starts/refusals.js";
import type { Walks } from "./walks.js";

/** A run that can move without a person, now or later. */
interface Candidate {
  runId: string;
  playbook: string;
  startTime: string;
  labels: Record<string, string>;
  due: number;
  queued: boolean;
  polls: boolean;
}

/** Why a run is passed over for now. */
interface Hold {
  until: number;
  tries: number;
  why?: string;
  lock?: string;
}

/** A run that somebody else began, and left interrupted for longer than this, was probably given up. */
const ABANDONED_AFTER = 86_400_000;
const FIRST_DELAY = 1000;
const LONGEST_DELAY = 300_000;
const OVERTAKEN = ["RunLocked", "RunClaimed", "RunEnded", "RunNotFound", "NotDue"];

/** Takes up the runs that are queued, due or interrupted, as many at a time as may be in flight. */
export class Dispatcher {
  readonly #candidates = new Map<string, Candidate>();
  /** The unfinished runs of schedules, apart from those that failed. */
  readonly #scheduled = new Map<string, { schedule: string; startTime: string }>();
  readonly #holds = new Map<string, Hold>();
  readonly #walking = new Set<string>();
  #queued = 0;
  /** No candidate is due before this. */
  #soonest = 0;

  constructor(
    private readonly services: Pick<ServeServices, "dueTime" | "settings" | "log">,
    private readonly parts: { index: RunIndex; walks: Walks; refusals: Refusals; maxRuns: number },
  ) {
    parts.index.onChange((runId, state) => this.#see(runId, state));
  }

  /** How many runs wait for their turn. */
  get queued(): number {
    return this.#queued;
  }

  /** Why a run that is due does not go on. */
  whyHeld(runId: string): string | undefined {
    return this.#holds.get(runId)?.why;
  }

  /** The runs of a schedule that are not over, oldest first. */
  unfinishedOf(schedule: string): string[] {
    return [...this.#scheduled]
      .filter(([, run]) => run.schedule === schedule)
      .sort(([, a], [, b]) => a.startTime.localeCompare(b.startTime))
      .map(([runId]) => runId);
  }

  dispatch(): void {
    const { walks, maxRuns } = this.parts;
    const now = Date.now();
    if (now < this.#soonest) return;
    const due: Candidate[] = [];
    this.#soonest = Infinity;
    for (const run of this.#candidates.values()) {
      if (run.due <= now && !this.#walking.has(run.runId)) due.push(run);
      this.#soonest = Math.min(this.#soonest, run.due);
    }
    this.#replaceEarlierRuns(due);
    if (walks.inFlight >= maxRuns) return;

    // Work that has begun comes first, since it may hold what the others wait for.
    due.sort((a, b) => Number(a.queued) - Number(b.queued) || (a.startTime < b.startTime ? -1 : 1));
    const firstOf = new Map<string, string | undefined>();
    const awaited = new Set(Array.from(this.#walking, (runId) => this.#holds.get(runId)?.lock));
    for (const run of due) {
      if (walks.inFlight >= maxRuns) return;
      const { until = 0, lock } = this.#holds.get(run.runId) ?? {};
      // Of the runs that wait for one lock, only the oldest tries for it.
      if (lock !== undefined && awaited.has(lock)) continue;
      awaited.add(lock);
      const { schedule } = run.labels;
      if (run.queued && schedule !== undefined) {
        if (!firstOf.has(schedule)) firstOf.set(schedule, this.unfinishedOf(schedule)[0]);
        if (firstOf.get(schedule) !== run.runId) continue;
      }
      if (until <= now) void this.#take(run.runId, run.playbook, () => this.#resume(run));
    }
  }

  #see(runId: string, state: PlaybookState | undefined): void {
    if (this.#candidates.get(runId)?.queued) this.#queued--;
    this.#candidates.delete(runId);
    this.#scheduled.delete(runId);
    if (!state || hasEnded(state)) this.parts.walks.forget(runId);
    // A run that has stopped may have freed a lock.
    if (state?.status !== "running" && state?.status !== "paused")
      for (const hold of this.#holds.values()) if (hold.lock !== undefined) hold.until = 0;
    const { playbookName: playbook = "", startTime = "", labels = {}, waiting = [] } = state ?? {};
    if (state && labels.schedule !== undefined && !hasEnded(state) && state.status !== "failed")
      this.#scheduled.set(runId, { schedule: labels.schedule, startTime });
    const due = state && this.#dueTime(state);
    if (due === undefined) {
      if (state?.status !== "running") this.#holds.delete(runId);
      return;
    }
    const queued = isQueued(state as PlaybookState);
    const polls = !queued && waiting.some(({ poll, kind }) => poll && kind !== "budget");
    this.#candidates.set(runId, { runId, playbook, startTime, labels, due, queued, polls });
    this.#soonest = Math.min(this.#soonest, due);
    if (queued) this.#queued++;
  }

  #dueTime(run: Pick<PlaybookState, "status" | "waiting" | "startTime" | "endTime" | "labels">): number | undefined {
    const { dueTime, settings } = this.services;
    const stopped = Date.parse(run.endTime ?? run.startTime) || 0;
    if (isQueued(run)) return 0;
    if (run.status !== "interrupted")
      return dueTime(run, stopped + 1000 * (settings.pollSeconds ?? DEFAULTS.pollSeconds));
    const isOurs = ["schedule", "event", "by"].some((label) => run.labels?.[label] !== undefined);
    return isOurs || Date.now() - stopped < ABANDONED_AFTER ? 0 : undefined;
  }

  #replaceEarlierRuns(due: Candidate[]): void {
    const schedules = due.flatMap(({ queued, labels }) =>
      queued && labels.overlap === "replace" ? (labels.schedule ?? []) : [],
    );
    for (const schedule of new Set(schedules)) {
      for (const runId of this.unfinishedOf(schedule).slice(0, -1)) {
        const key = `replace ${runId}`;
        if (this.#walking.has(key) || (this.#holds.get(key)?.until ?? 0) > Date.now()) continue;
        void this.#take(key, schedule, () => this.parts.walks.runs.cancel(runId));
      }
    }
  }

  #resume({ runId, polls }: Candidate): Promise<{ status: string }> {
    const precondition = (report: RunReport): void => {
      const [startTime = "", endTime] = [report.startTime, report.endTime].map((time) =>
        time === undefined ? undefined : new Date(time || 0).toISOString(),
      );
      if ((this.#dueTime({ ...report, startTime, endTime }) ?? Infinity) > Date.now())
        throw new CatalystError(`Run ${runId} is ${report.status} by now.`, "NotDue");
    };
    return this.parts.walks.runs.resume(runId, {
      precondition,
      // Only a step that polls has to be opened again. Any other run goes on with the text that it had, edited or not.
      unchanged: !polls,
      onEvent: (event) => event.type === "warning" && this.services.log(`Run ${runId}: ${event.message}`),
    });
  }

  async #take(key: string, playbook: string, walk: () => Promise<{ status: string }>): Promise<void> {
    const tries = this.#holds.get(key)?.tries ?? 0;
    const backOff = (): Hold => ({
      until: Date.now() + Math.min(FIRST_DELAY * 2 ** tries, LONGEST_DELAY),
      tries: tries + 1,
    });
    this.#walking.add(key);
    try {
      const { status } = await walk();
      if (status === "interrupted") this.#holds.set(key, backOff());
      // Until the index has the run's new state, it must not seem due again.
      else if (this.#candidates.has(key)) this.#holds.set(key, { until: Date.now() + FIRST_DELAY / 4, tries: 0 });
      else this.#holds.delete(key);
    } catch (error) {
      const { code, message, metadata } = isCatalystError(error) ? error : new CatalystError(String(error), "Fault");
      const soon = { until: Date.now() + FIRST_DELAY, tries };
      if (OVERTAKEN.includes(code)) this.#holds.set(key, soon);
      else if (code === "ResourceLocked") this.#holds.set(key, { ...soon, why: message, lock: String(metadata?.lock) });
      else {
        this.#holds.set(key, { ...backOff(), why: message });
        if (tries === 0) this.parts.refusals.record({ playbook, source: `run ${key}`, error, key: `${key} ${code}` });
      }
    } finally {
      this.#walking.delete(key);
    }
  }
}
