import { type Spending, StateError, type StoredRun } from "@catalyst/definition";
import type { Reopened, RunBegan, RunEnded, RunEvent, SecretSource, StepEnded, Stored, WaitSlot } from "./events.js";
import { grow, inFull, type LongValues } from "./growing.js";
import { Highlights, type PackedHighlights } from "./highlights.js";
import { type PackedRecord, packRecord, unpackRecord } from "./packed-record.js";
import { StepRecord, type WaitRecord } from "./step-record.js";

/** From this many events on, a summary is quicker to read than they are. */
export const LONG_RUN = 2000;
/** Raise it with any change to the fold, or to the events that it knows. A summary of another version is not read. */
const SUMMARY_VERSION = 1;

/** A history as JSON data. */
interface Summary {
  version: number;
  fields: Pick<History, "run" | "end" | "currentStep" | "count" | "logs">;
  maps: Record<(typeof MAPS)[number], [string, unknown][]>;
  root: PackedRecord;
  highlights: PackedHighlights;
}

const MAPS = ["secrets", "playbooks", "spending", "longValues"] as const;

export interface OpenWaitRecord {
  record: StepRecord;
  slot: WaitSlot;
  wait: WaitRecord;
}

/**
 * A journal, folded into a tree of records. A live run and a replay use the same fold, so they cannot disagree.
 * A finished step forgets what was in it, unless `keepAll` is set: memory follows the playbook, not the run's length.
 */
export class History {
  readonly root = new StepRecord("");
  readonly secrets = new Map<string, SecretSource>();
  /** The latest text of each playbook that the run has loaded, also of those that have finished. */
  readonly playbooks = new Map<string, Stored>();
  readonly logs: { step: string; at: number; entries: Stored }[] = [];
  readonly spending = new Map<string, Spending>();
  readonly longValues: LongValues = new Map();
  readonly highlights = new Highlights();
  run?: RunBegan & { at: number };
  /** How the last process left the run. Absent if it is still there, or was killed. */
  end?: RunEnded & { at: number };
  currentStep = "";
  count = 0;
  /** How many of the events the store has a summary of. */
  summarized = 0;
  #ranks = 0;
  readonly #waiting = new Set<StepRecord>();

  constructor(readonly keepAll = false) {}

  static read(stored: StoredRun, keepAll = false): History {
    const history = new History(keepAll);
    const summary = keepAll ? undefined : stored.summary?.();
    const later = summary && history.#restore(summary.data as Summary) ? summary.events : stored.events();
    for (const event of later as Iterable<RunEvent>) {
      if (event.type === "reopen" && event.deep && !keepAll) return History.read(stored, true);
      history.apply(event);
    }
    return history;
  }

  /** What `read` can begin from, in the place of all events so far. It is for a history without `keepAll`. */
  summary(): Summary {
    const { run, end, currentStep, count, logs } = this;
    return {
      version: SUMMARY_VERSION,
      fields: { run, end, currentStep, count, logs },
      maps: Object.fromEntries(MAPS.map((name) => [name, [...this[name]]])) as Summary["maps"],
      root: packRecord(this.root),
      highlights: this.highlights.pack(),
    };
  }

  at(path: string): StepRecord {
    let record = this.root;
    for (const key of path.split("/")) record = record.child(key);
    return record;
  }

  /** At least the number of steps that wait. */
  get waitCount(): number {
    return this.#waiting.size;
  }

  openWaits(): OpenWaitRecord[] {
    const open: OpenWaitRecord[] = [];
    for (const record of this.#waiting) {
      const before = open.length;
      for (const [slot, wait] of record.live ? (record.waits ?? []) : []) {
        if (wait.answer === undefined) open.push({ record, slot, wait });
      }
      if (open.length === before) this.#waiting.delete(record);
    }
    return open.sort((a, b) => a.wait.id - b.wait.id);
  }

  /** `known` is the record at the event's path, where the caller has it. */
  apply(event: RunEvent, known?: StepRecord): void {
    this.count++;
    const record = known ?? ("path" in event ? this.at(event.path) : this.root);
    this.#ranked(record);
    this.highlights.see(event, this.count);
    if ("logs" in event && event.logs) this.logs.push({ step: event.path, at: event.at, entries: event.logs });
    switch (event.type) {
      case "run":
        this.run = event;
        break;
      case "resume":
        this.end = undefined;
        if (this.run) this.run.autonomous = event.autonomous ?? this.run.autonomous;
        if (this.run) this.run.maxParallel = event.maxParallel ?? this.run.maxParallel;
        if (this.run) this.run.envFiles = event.envFiles ?? this.run.envFiles;
        break;
      case "note":
        break;
      case "end":
        this.end = event;
        break;
      case "playbook":
        record.playbook = event;
        this.playbooks.set(JSON.stringify(event.file ?? event.reference), event.playbook);
        break;
      case "start":
        record.identify(event);
        record.beginAttempt(event);
        this.currentStep = event.path;
        if (event.effect === "write" && event.undoes !== false)
          for (const { handler } of record.lineage()) if (handler) handler.effect ??= event.path;
        break;
      case "result":
        record.endAttempt(event);
        break;
      case "done":
        record.identify(event);
        this.#finish(record, event);
        break;
      case "grow":
        grow(this.longValues, event);
        break;
      case "handler":
        record.handler = { cause: event.cause };
        break;
      case "block":
        if (event.parallel !== undefined) record.parallel = (record.parallel ?? new Set()).add(event.parallel);
        record.label ??= event.label;
        record.follows ??= event.follows;
        break;
      case "restart":
      case "retry": {
        const kept = (event.keep ?? []).map((path) => [this.at(path), this.at(path).keyGenerations] as const);
        if (event.type === "retry") record.retry(event);
        else record.restart();
        for (const [old, generations] of kept) this.#ranked(this.at(old.path)).inheritDoubt(old, generations);
        break;
      }
      case "settle":
        record.settle(event.how, event.value);
        break;
      case "wait":
        if (event.slot === "effect") record.leaveFlight();
        record.waits ??= new Map();
        record.waits.set(event.slot, {
          id: this.count,
          at: event.at,
          place: event.place,
          request: event.request,
          error: event.error,
          secret: event.secret,
          provisional: event.provisional,
          refusal: event.refusal,
        });
        this.#waiting.add(record);
        break;
      case "answer": {
        const wait = record.waits?.get(event.slot);
        if (wait) wait.answer = event.answer;
        break;
      }
      case "test":
        record.tests = (record.tests ?? new Map()).set(event.key, event.holds);
        break;
      case "stop":
        record.stops = (record.stops ?? new Set()).add(event.reason);
        break;
      case "clock":
        record.clock = event.used;
        break;
      case "progress":
        record.progress = event.progress;
        break;
      case "step-note":
        record.notes = (record.notes ?? new Map()).set(event.by, event.note);
        break;
      case "spend":
        for (const around of record.lineage()) around.spent = add(around.spent, event.spending);
        this.spending.set(event.path, add(this.spending.get(event.path), event.spending));
        break;
      case "budget":
        record.budget = { ...record.budget, ...event.budget };
        break;
      case "process":
        record.processes = [...(record.processes ?? []), event.process];
        break;
      case "secret":
        this.secrets.set(event.id, event.source);
        break;
      case "reopen":
        this.#reopen(event);
        break;
      default:
        throw new StateError(
          `Event ${this.count} of the journal is a "${(event as RunEvent).type}", which this version does not know.`,
          "JournalTooNew",
          "Upgrade Catalyst, and try again.",
        );
    }
  }

  #restore({ version, fields, maps, root, highlights }: Summary): boolean {
    if (version !== SUMMARY_VERSION) return false;
    Object.assign(this, fields);
    this.summarized = this.count;
    for (const name of MAPS) for (const [key, value] of maps[name]) this[name].set(key, value as never);
    unpackRecord(root, this.root, (record) => {
      record.rank = this.#ranks++;
      if (record.waits) this.#waiting.add(record);
    });
    this.highlights.unpack(highlights);
    return true;
  }

  #ranked(record: StepRecord): StepRecord {
    for (let at: StepRecord | undefined = record; at && at.rank === undefined; at = at.parent) at.rank = this.#ranks++;
    return record;
  }

  #finish(record: StepRecord, event: StepEnded): void {
    const { status = "completed", error, round, place } = event;
    const { value, writes: written = record.result?.writes } = inFull(this.longValues, event);
    record.done = { status, value: value === undefined ? record.result?.value : value, error, round };
    if (place) record.done.place = place;
    if (record.result?.message) record.done.message = record.result.message;
    if (written) record.done.writes = new Map(written);
    if (!record.finished || this.keepAll) return;

    const { parent } = record;
    if (record.children && !record.playbook) {
      const keeper = round && parent ? parent : record;
      keeper.ranSites ??= new Set();
      for (const child of record.children.values()) addSites(child, keeper.ranSites);
    }
    record.compact();
    if (round !== "next" || !parent) return;

    // Only the latest round needs the loop's writes, so that old values can be freed.
    const last = parent.lastRound?.done;
    if (last?.writes) {
      for (const [name, stored] of written ?? []) last.writes.set(name, stored);
      record.done.writes = last.writes;
      last.writes = undefined;
    }
    parent.lastRound = record;
  }

  #reopen({ open, again, discard, reevaluate = [], lists = {} }: Reopened): void {
    for (const path of again) {
      const record = this.#ranked(this.at(path));
      record.forgetAttempt(record.done?.error ?? record.waits?.get("policy")?.error);
    }
    for (const path of [...open, ...again]) {
      const record = this.#ranked(this.at(path));
      record.reopen();
      if (record.waits) this.#waiting.add(record);
    }
    for (const path of reevaluate) {
      const record = this.#ranked(this.at(path));
      if (record.start) record.start.config = undefined;
      if (Object.hasOwn(lists, path)) record.earlierList ??= lists[path];
    }
    for (const path of discard) this.#ranked(this.at(path)).discard();
  }
}

function addSites(record: StepRecord, sites: Set<string>): void {
  if (record.site !== undefined && record.done?.status !== "skipped") sites.add(record.site);
  if (record.playbook) return;
  for (const site of record.ranSites ?? []) sites.add(site);
  for (const child of record.children?.values() ?? []) addSites(child, sites);
}

function add(total: Spending | undefined, more: Spending): Spending {
  const sum = { ...total };
  if (more.usd !== undefined) sum.usd = (sum.usd ?? 0) + more.usd;
  if (more.tokens !== undefined) sum.tokens = (sum.tokens ?? 0) + more.tokens;
  return sum;
}
