import { NOTICE_LABEL, type RunPage, type RunQuery, type RunSummary, type Spending } from "@catalyst/definition";
import { needsPerson } from "@catalyst/definition/kit";
import { hasEnded, searchTextOf } from "./summary.js";

const STATUSES = ["running", "paused", "completed", "failed", "interrupted", "cancelled", "waiting", "unfinished"];
const bitOf = (status: string): number => 1 << STATUSES.indexOf(status);
/** A notice that has been sent is listed only to whoever looks for it. */
const ORDINARY = 1 << STATUSES.length;
const PAGE = 50;

export interface Row {
  summary: RunSummary;
  time: number;
  text: string;
}

export function rowOf(summary: RunSummary): Row {
  return { summary, time: Date.parse(summary.startTime) || 0, text: searchTextOf(summary) };
}

export function newestFirst(a: Row, b: Row): number {
  return b.time - a.time || (a.summary.runId < b.summary.runId ? 1 : -1);
}

/** The runs at one moment, in columns, since a search through many thousand objects would wait for memory. */
export class RunTable {
  readonly #flags: Uint16Array;
  readonly #playbookIds: Uint32Array;
  readonly #times: Float64Array;
  readonly #spends: Uint8Array;
  readonly #playbooks = new Map<string, number>();
  #waiting = 0;
  /** Every row's text, and where each begins. They are joined at the first search for words. */
  #search: { text: string; starts: Uint32Array } | undefined;

  /** `rows` has the newest first. */
  constructor(private readonly rows: readonly Row[]) {
    this.#flags = new Uint16Array(rows.length);
    this.#playbookIds = new Uint32Array(rows.length);
    this.#times = new Float64Array(rows.length);
    this.#spends = new Uint8Array(rows.length);
    for (const [at, { summary, time }] of rows.entries()) {
      const { status, playbookName, waiting, labels, spending } = summary;
      const isWaiting = waiting?.some(needsPerson) === true;
      const isSentNotice = status === "completed" && labels?.[NOTICE_LABEL] !== undefined;
      if (isWaiting) this.#waiting++;
      if (!this.#playbooks.has(playbookName)) this.#playbooks.set(playbookName, this.#playbooks.size);
      this.#flags[at] =
        bitOf(status) |
        (isWaiting ? bitOf("waiting") : 0) |
        (hasEnded(summary) ? 0 : bitOf("unfinished")) |
        (isSentNotice ? 0 : ORDINARY);
      this.#playbookIds[at] = this.#playbooks.get(playbookName) as number;
      this.#times[at] = time;
      this.#spends[at] = spending ? 1 : 0;
    }
  }

  find({ playbook, status, since = 0, until = Infinity, text = "", offset = 0, limit = PAGE }: RunQuery): RunPage {
    // The longest word is likely to be the rarest, and the others are looked for only where it is.
    const [word, ...others] = (text.toLowerCase().match(/\S+/g) ?? []).sort((a, b) => b.length - a.length);
    const wanted = (status === undefined ? 0 : bitOf(status)) | ((playbook ?? word) === undefined ? ORDINARY : 0);
    const playbookId = playbook === undefined ? undefined : (this.#playbooks.get(playbook) ?? -1);
    const [rows, flags, playbookIds, spends] = [this.rows, this.#flags, this.#playbookIds, this.#spends];
    const runs: RunSummary[] = [];
    const spending: Spending = {};
    let total = 0;
    const end = this.#firstBefore(since);
    for (let at = this.#firstBefore(until); at < end; at++) {
      if (word !== undefined) at = this.#nextWith(word, at);
      if (at >= end || ((flags[at] as number) & wanted) !== wanted) continue;
      if (playbookId !== undefined && playbookIds[at] !== playbookId) continue;
      if (others.length > 0 && !others.every((other) => rows[at]?.text.includes(other))) continue;
      if (total >= offset && runs.length < limit) runs.push((rows[at] as Row).summary);
      total++;
      if (spends[at]) add(spending, rows[at]?.summary.spending);
    }
    return { runs, total, spending, playbooks: [...this.#playbooks.keys()].sort(), waiting: this.#waiting };
  }

  /** The first row that began before that time. */
  #firstBefore(time: number): number {
    let [low, high] = [0, this.rows.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#times[middle] as number) < time) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** The first row from `first` on that has the word, or the number of rows. */
  #nextWith(word: string, first: number): number {
    this.#search ??= joined(this.rows);
    const { text, starts } = this.#search;
    const found = text.indexOf(word, starts[first]);
    if (found === -1) return this.rows.length;
    let at = first;
    while ((starts[at + 1] as number) <= found) at++;
    return at;
  }
}

function joined(rows: readonly Row[]): { text: string; starts: Uint32Array } {
  const starts = new Uint32Array(rows.length + 1);
  for (const [at, { text }] of rows.entries()) starts[at + 1] = (starts[at] as number) + text.length + 1;
  return { text: rows.map(({ text }) => text).join("\n"), starts };
}

function add(sum: Spending, { usd, tokens }: Spending = {}): void {
  if (usd !== undefined) sum.usd = (sum.usd ?? 0) + usd;
  if (tokens !== undefined) sum.tokens = (sum.tokens ?? 0) + tokens;
}
