import type { ProcessIdentity, Spending } from "@catalyst/definition";
import type {
  EffectEnded,
  PlaybookLoaded,
  StepEnded,
  StepStarted,
  StopReason,
  Stored,
  StoredFailure,
  WaitPlace,
  WaitSlot,
} from "./events.js";

/** The key of the record that keeps a playbook's timeout, apart from that of the step which calls it. No step has it. */
export const PLAYBOOK_CLOCK = "%clock";

/** What begins the key of gates that an interceptor runs. No step's key does. */
export const EXTRA_GATES = "%gates-";

export interface WaitRecord {
  /** The number of the event that opened it, so that no answer can serve twice. */
  id: number;
  at: number;
  place?: WaitPlace;
  request: Stored;
  /** The failure that it is about. */
  error?: StoredFailure;
  /** The text of its answer is a secret. */
  secret?: boolean;
  provisional?: boolean;
  refusal?: Stored;
  answer?: Stored;
}

export interface Finish extends Pick<StepEnded, "value" | "error" | "round" | "place"> {
  status: NonNullable<StepEnded["status"]>;
  writes?: Map<Stored, Stored>;
  message?: Stored;
}

/** What the journal says of one path: a step, a round or a handler. Fields are `declare`d to keep records small. */
export class StepRecord {
  declare children?: Map<string, StepRecord>;
  /** Orders the records by their first event. One that the walker has only looked at has none. */
  declare rank?: number;
  declare action?: string;
  declare site?: string;
  declare name?: string;
  /** For a round: its loop's `label`, evaluated for it. */
  declare label?: string;
  declare start?: { at: number; config?: Stored; effect?: "read" | "write" };
  /** An attempt began, and nothing says how it ended. */
  declare inFlight?: boolean;
  declare processes?: ProcessIdentity[];
  declare result?: Pick<EffectEnded, "value" | "error" | "writes" | "message">;
  /** An earlier attempt failed, and may still have taken place. */
  declare doubt?: boolean;
  declare done?: Finish;
  /** How often it was retried or opened again. Unlike `retries`, this never starts anew. */
  declare attempt?: number;
  declare retries?: number;
  declare retryAt?: number;
  declare repairs?: number;
  declare feedback?: StoredFailure;
  declare progress?: Stored;
  declare waits?: Map<WaitSlot, WaitRecord>;
  declare tests?: Map<string, boolean>;
  declare stops?: Set<StopReason>;
  /** The running time that has counted against its timeout. */
  declare clock?: number;
  declare spent?: Spending;
  /** A limit that the user raised. */
  declare budget?: Spending;
  declare playbook?: PlaybookLoaded;
  /** For a handler: the failures that it ran after, and the first effect in it that could have undone something. */
  declare handler?: { cause: string[] | "cancelled"; effect?: string };
  /** The sites of the steps that ran in its finished rounds or, once it has finished, anywhere in it. */
  declare ranSites?: Set<string>;
  declare lastRound?: StepRecord;
  /** How often its work was thrown away to be done anew. */
  declare generation?: number;
  /** The generations of the records around it when it began, where those have moved on without it. */
  declare generations?: number[];
  /** A person counted it as done, so only its gates are left to pass. */
  declare skipped?: boolean;
  /** The list that its rounds began with, while an edit's list has yet to be laid over them. */
  declare earlierList?: Stored;
  /** The last note of each interceptor. */
  declare notes?: Map<string, Stored>;
  /** The slots of the blocks under it that ran in parallel without being declared so. */
  declare parallel?: Set<string>;
  /** For a block: the keys of its flow's other blocks that had ended when it began. */
  declare follows?: string[];

  constructor(
    readonly key: string,
    readonly parent?: StepRecord,
  ) {}

  get path(): string {
    const above = this.parent?.path;
    return above ? `${above}/${this.key}` : this.key;
  }

  /** The key `""` is the record itself. */
  child(key: string): StepRecord {
    if (key === "") return this;
    this.children ??= new Map();
    let child = this.children.get(key);
    if (!child) {
      child = new StepRecord(key, this);
      this.children.set(key, child);
    }
    return child;
  }

  /** Whether it ended in a way that a resume leaves alone. */
  get finished(): boolean {
    return this.done !== undefined && this.done.status !== "failed" && this.done.status !== "cancelled";
  }

  /** Whether it is still part of the run, and neither it nor anything around it has ended. */
  get live(): boolean {
    return !this.done && (!this.parent || (this.parent.children?.get(this.key) === this && this.parent.live));
  }

  /** Takes the step's action, site and name from its first event. */
  identify({ action, site, name, path }: Pick<StepEnded, "action" | "site" | "name" | "path">): void {
    if (action === undefined) return;
    this.action = action;
    this.site = site ?? path;
    if (name !== undefined) this.name = name;
  }

  beginAttempt({ at, config, effect }: StepStarted & { at: number }): void {
    this.start = { at, config, effect };
    if (this.earlierList) this.earlierList = undefined;
    if (!effect) return;
    this.inFlight = true;
    for (const slot of ["unknown", "delay", "budget"] as const) this.waits?.delete(slot);
  }

  endAttempt({ value, error, writes, message, doubt }: EffectEnded): void {
    this.leaveFlight();
    this.doubt = doubt;
    this.result = { value, error, writes, message };
    this.waits?.delete("unknown");
  }

  /** Its effect is known to be no longer at work. */
  leaveFlight(): void {
    this.inFlight = false;
    this.processes = undefined;
  }

  /** A person has said what became of an attempt whose outcome was unknown. */
  settle(how: "retry" | "skip", value: Stored = null): void {
    this.leaveFlight();
    this.doubt = false;
    this.waits = undefined;
    this.skipped = how === "skip";
    if (this.skipped) this.result = { value, writes: this.result?.writes };
  }

  /** Its policy tries it again, or with `repair` its agent does. A flow does all that is within it anew. */
  retry({ error, until, repair }: { error: StoredFailure; until?: number; repair?: boolean }): void {
    if (!repair) this.retries = (this.retries ?? 0) + 1;
    this.repairs = repair ? (this.repairs ?? 0) + 1 : 0;
    this.attempt = (this.attempt ?? 0) + 1;
    this.restart(error);
    this.retryAt = until;
  }

  /** All that it did is to be done anew. */
  restart(error?: StoredFailure): void {
    if (!this.start?.effect) this.generation = (this.generation ?? 0) + 1;
    this.forgetAttempt(error);
    this.children = undefined;
    this.tests = undefined;
    this.playbook = undefined;
    this.lastRound = undefined;
    this.ranSites = undefined;
  }

  /** Whether an attempt that changes the world may have taken place, although nothing says that it did. */
  get inDoubt(): boolean {
    return this.doubt === true || (this.inFlight === true && this.start?.effect !== "read");
  }

  /** What sets its idempotency key apart from that of earlier work at its path. */
  get keyGenerations(): number[] {
    return this.generations ?? Array.from(this.lineage(), ({ generation = 0 }) => generation);
  }

  /** Takes over all that is needed to settle another record's doubt. `generations` are those of its idempotency key. */
  inheritDoubt(other: StepRecord, generations: number[]): void {
    this.identify({ action: other.action, site: other.site, name: other.name, path: this.path });
    this.start = other.start;
    this.inFlight = other.inFlight;
    this.doubt = other.doubt;
    this.processes = other.processes;
    this.progress = other.progress;
    this.generations = generations;
  }

  /** Makes room for another attempt, which gets a gate's refusal as feedback. */
  forgetAttempt(error: StoredFailure | undefined): void {
    this.start = undefined;
    this.result = undefined;
    this.waits = undefined;
    this.stops = undefined;
    this.clock = 0;
    this.skipped = undefined;
    if (error?.code === "GateFailed") this.feedback = error;
  }

  /** It has no longer ended, and its timeout and retries count anew. What it holds stays. */
  reopen(): void {
    if (this.done || this.waits?.has("policy") || !this.start) this.attempt = (this.attempt ?? 0) + 1;
    this.done = undefined;
    this.stops = undefined;
    this.clock = 0;
    this.retries = 0;
    this.repairs = 0;
    this.retryAt = undefined;
    this.waits?.delete("policy");
    this.children?.delete(PLAYBOOK_CLOCK);
    this.parent?.tests?.delete(this.key);
  }

  /** Puts an empty record in its place. What it spent stays spent. */
  discard(): void {
    const empty = new StepRecord(this.key, this.parent);
    empty.rank = this.rank;
    empty.spent = this.spent;
    empty.generation = (this.generation ?? 0) + 1;
    this.parent?.tests?.delete(this.key);
    this.parent?.children?.set(this.key, empty);
  }

  /** Frees what a finished record no longer needs, since `done` has all that replay reads. */
  compact(): void {
    if (this.children) this.children = undefined;
    if (!this.start) return;
    this.start = undefined;
    this.result = undefined;
    this.lastRound = undefined;
  }

  /** Itself, then each record around it. */
  *lineage(): Generator<StepRecord> {
    for (let record: StepRecord | undefined = this; record; record = record.parent) yield record;
  }

  /** Itself and all within it, except for what lies in a record that `enter` refuses. */
  *subtree(enter: (record: StepRecord) => boolean = () => true): Generator<StepRecord> {
    // Not by recursion, which would make a generator for each of a loop's rounds.
    const open: Iterator<StepRecord>[] = [[this].values()];
    for (let level = open.at(-1); level; level = open.at(-1)) {
      const { done, value: record } = level.next();
      if (done) open.pop();
      else {
        yield record;
        if (enter(record) && record.children) open.push(record.children.values());
      }
    }
  }
}
