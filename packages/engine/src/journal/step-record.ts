import type { ProcessIdentity, Spending } from "@catalyst/definition";
import type { EffectEnded, PlaybookLoaded, StepEnded, StopReason, Stored, StoredFailure, WaitSlot } from "./events.js";

export interface WaitRecord {
  /** The number of the event that opened it, so that no answer can serve twice. */
  id: number;
  at: number;
  request: Stored;
  /** The failure that it is about. */
  error?: StoredFailure;
  answer?: Stored;
}

export interface Finish extends Pick<StepEnded, "value" | "error" | "round"> {
  status: NonNullable<StepEnded["status"]>;
  writes?: Map<string, Stored>;
  message?: Stored;
}

/** What the journal says of one path: a step, a round or a handler. Fields are `declare`d to keep records small. */
export class StepRecord {
  declare children?: Map<string, StepRecord>;
  declare action?: string;
  declare site?: string;
  declare name?: string;
  declare start?: { at: number; config?: Stored; effect?: "read" | "write" };
  /** An attempt began, and nothing says how it ended. */
  declare inFlight?: boolean;
  declare processes?: ProcessIdentity[];
  declare result?: Pick<EffectEnded, "value" | "error" | "writes" | "message">;
  /** An earlier attempt failed, and may still have taken place. */
  declare doubt?: boolean;
  declare done?: Finish;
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

  /** Itself, then each record around it. */
  *lineage(): Generator<StepRecord> {
    for (let record: StepRecord | undefined = this; record; record = record.parent) yield record;
  }

  /** Itself and all within it, except for what lies in a record that `enter` refuses. */
  *subtree(enter: (record: StepRecord) => boolean = () => true): Generator<StepRecord> {
    yield this;
    if (enter(this)) for (const child of this.children?.values() ?? []) yield* child.subtree(enter);
  }
}
