import { CatalystError, type PlaybookSchedule, type Records, runIdAt } from "@catalyst/definition";
import { sha256, slugOf } from "../ids.js";
import type { ServeServices } from "../services.js";
import { type Refusals, refusalOf } from "./refusals.js";
import { type Reading, ScheduledPlaybooks } from "./scheduled-playbooks.js";
import type { Starts } from "./starts.js";
import { lastTimeWithin, timesWithin } from "./times.js";

/** What is remembered of a schedule. */
interface Mark {
  schedule: PlaybookSchedule;
  /** Every time up to this one has been seen to. */
  until: number;
  last?: { time: number; runId?: string; refusal?: string };
}

export interface ScheduleView extends Partial<PlaybookSchedule> {
  playbook: string;
  /** Times are in milliseconds since 1970. */
  next?: number;
  last?: Mark["last"];
  problem?: string;
}

interface Entry {
  reading: Reading;
  mark: Mark;
  /** Infinite for a schedule that has no more times. */
  next: number;
  /** How late a time may be, and still count as kept. */
  grace: number;
}

/** Between one server's death and the next one's taking over. */
const GRACE_AT_START = 2000;
/** For a server that was busy. */
const GRACE = 60_000;
const READ_EVERY = 1000;

/** Starts playbooks at their times. A time's run has an id of its own, so that no two servers can both start it. */
export class Scheduler {
  readonly #playbooks: ScheduledPlaybooks;
  readonly #entries = new Map<string, Entry>();
  #readings = new Map<string, Reading>();
  #nextRead = 0;

  constructor(
    private readonly services: Pick<ServeServices, "playbooks" | "timetableOf" | "log">,
    private readonly parts: {
      marks: Records;
      starts: Starts;
      refusals: Refusals;
      unfinishedOf(schedule: string): Promise<string[]>;
    },
  ) {
    this.#playbooks = new ScheduledPlaybooks(services.playbooks);
  }

  async tick(): Promise<void> {
    if (performance.now() >= this.#nextRead) await this.#takeEdits();
    for (const [name, entry] of this.#entries) {
      if (Date.now() < entry.next) continue;
      await this.#keep(name, entry).catch((error: unknown) => this.#refuse(name, error));
    }
  }

  /** Any server can tell this, whether or not it is the one that starts runs. */
  async view(): Promise<ScheduleView[]> {
    return Array.from(await this.#playbooks.read()).flatMap(([playbook, reading]) => {
      const mark = this.parts.marks.get<Mark>(slugOf(playbook));
      const schedule = reading.problem ? mark?.schedule : reading.schedule;
      if (!schedule && !reading.schedule) return [];
      const { cron, timezone = Intl.DateTimeFormat().resolvedOptions().timeZone } = schedule ?? reading.schedule ?? {};
      const next = schedule && this.services.timetableOf(schedule)(Date.now());
      const problem = reading.problem ? refusalOf(reading.problem).message : undefined;
      return { playbook, cron, timezone, overlap: schedule?.overlap ?? "skip", next, last: mark?.last, problem };
    });
  }

  async #takeEdits(): Promise<void> {
    const { marks } = this.parts;
    this.#nextRead = performance.now() + READ_EVERY;
    const before = this.#readings;
    this.#readings = await this.#playbooks.read();
    for (const name of before.keys()) if (!this.#readings.has(name)) this.#drop(name);
    for (const [name, reading] of this.#readings) {
      if (before.get(name) === reading) continue;
      const known = marks.get<Mark>(slugOf(name));
      // A playbook that an edit has broken keeps its times, so that each of them is refused and told of.
      const schedule = reading.problem ? known?.schedule : reading.schedule;
      if (reading.problem) this.#reportBroken(name, reading, known !== undefined);
      if (!schedule) {
        this.#drop(name);
        continue;
      }
      const isSame = known?.schedule.cron === schedule.cron && known.schedule.timezone === schedule.timezone;
      const mark: Mark = { ...known, schedule, until: isSame ? known.until : Date.now() };
      marks.put(slugOf(name), mark);
      const next = this.services.timetableOf(schedule)(mark.until) ?? Infinity;
      this.#entries.set(name, { reading, mark, next, grace: Date.now() < next ? GRACE : GRACE_AT_START });
    }
  }

  #reportBroken(name: string, { schedule, problem }: Reading, wasScheduled: boolean): void {
    const { message } = refusalOf(problem);
    if (schedule || wasScheduled) this.#refuse(name, problem, `${name} ${sha256(message)}`);
    else this.services.log(`${name} has mistakes, so a schedule in it would be missed. ${message}`);
  }

  #drop(name: string): void {
    this.#entries.delete(name);
    this.parts.marks.remove(slugOf(name));
  }

  async #keep(name: string, entry: Entry): Promise<void> {
    const { mark, grace } = entry;
    const timetable = this.services.timetableOf(mark.schedule);
    const now = Date.now();
    Object.assign(entry, { next: timetable(now) ?? Infinity, grace: GRACE });
    const lately = Math.max(mark.until, now - grace);
    const times = timesWithin(timetable, lately, now);
    const missed = lastTimeWithin(timetable, mark.until, lately);
    if (missed !== undefined && mark.schedule.catchUp && times.length === 0) times.push(missed);
    else if (missed !== undefined && !this.parts.starts.isKnown(runIdOf(name, missed))) {
      const message = `No server was running at ${new Date(missed).toISOString()}.`;
      this.#refuse(name, new CatalystError(message, "StartMissed", "With catchUp: true it would have run late."), null);
      mark.last = { time: missed, refusal: message };
    }
    for (const time of times) {
      mark.last = await this.#start(name, entry, time).then(
        (runId) => ({ time, runId }),
        (error: unknown) => {
          this.#refuse(name, error);
          return { time, refusal: refusalOf(error).message };
        },
      );
    }
    mark.until = now;
    this.parts.marks.put(slugOf(name), mark, { sync: false });
  }

  async #start(name: string, { reading, mark }: Entry, time: number): Promise<string> {
    const { starts, unfinishedOf } = this.parts;
    const { overlap = "skip", inputs } = mark.schedule;
    const runId = runIdOf(name, time);
    const unfinished = overlap === "skip" && !starts.isKnown(runId) ? await unfinishedOf(name) : [];
    if (unfinished.length > 0 && !unfinished.includes(runId)) {
      throw new CatalystError(
        `The start at ${new Date(time).toISOString()} was skipped, since run ${unfinished[0]} is unfinished.`,
        "StartSkipped",
        "Answer, resume or cancel that run, or give the schedule another `overlap`.",
      );
    }
    await starts.once(reading.path, inputs, { runId, labels: { schedule: name, overlap } });
    return runId;
  }

  #refuse(playbook: string, error: unknown, key?: string | null): void {
    this.parts.refusals.record({ playbook, source: "schedule", error, key });
  }
}

function runIdOf(playbook: string, time: number): string {
  return `${slugOf(playbook)}-${runIdAt(time).slice(0, -"-000".length)}`;
}
