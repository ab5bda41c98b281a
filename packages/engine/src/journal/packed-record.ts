import { type Finish, StepRecord } from "./step-record.js";

/** A map's entries. With a count, the key is the first of that many whole numbers in a row, which share the value. */
type Entries<T> = [key: string, value: T, count?: number][];

/** A record and all within it, as JSON data. */
export interface PackedRecord {
  fields?: Record<string, unknown>;
  maps?: Record<string, Entries<unknown>>;
  sets?: Record<string, unknown[]>;
  done?: Omit<Finish, "writes"> & { writes?: [unknown, unknown][] };
  children?: Entries<PackedRecord>;
  /** Its key, and the record too if that is no longer among the children. */
  lastRound?: [string, PackedRecord?];
}

/** Most records of a long run are one of these, and so a whole loop is one entry. */
const PLAIN_ROUNDS: Record<string, PackedRecord> = {
  next: { done: { status: "completed", round: "next" } },
  item: { done: { status: "completed", round: "item" } },
};

/** Leaves out what the walker has only looked at, so that it gives just what a reading of the journal would. */
export function packRecord(record: StepRecord): PackedRecord {
  const packed: PackedRecord = {};
  for (const name of Object.keys(record) as (keyof StepRecord)[]) {
    const value = record[name];
    if (value === undefined || name === "key" || name === "parent" || name === "rank" || name === "done") continue;
    if (name === "children") packed.children = packChildren(record);
    else if (value instanceof StepRecord)
      packed.lastRound = record.children?.get(value.key) === value ? [value.key] : [value.key, packRecord(value)];
    else if (value instanceof Map) packed.maps = { ...packed.maps, [name]: entriesOf<unknown>(value) };
    else if (value instanceof Set) packed.sets = { ...packed.sets, [name]: [...value] };
    else packed.fields = { ...packed.fields, [name]: value };
  }
  const { done } = record;
  if (!done) return packed;
  const isBare = done.value === undefined && !done.writes && !done.error && Object.keys(packed).length === 0;
  const plain = isBare && done.status === "completed" && done.round && PLAIN_ROUNDS[done.round];
  return plain || { ...packed, done: { ...done, writes: done.writes && [...done.writes] } };
}

/** `made` is called for each record, after those around it. */
export function unpackRecord(packed: PackedRecord, record: StepRecord, made: (record: StepRecord) => void): StepRecord {
  const { fields, maps, sets, done, children, lastRound } = packed;
  if (fields) Object.assign(record, fields);
  for (const name in sets) Reflect.set(record, name, new Set(sets[name]));
  for (const name in maps) {
    const map = new Map<string, unknown>();
    forEachEntry(maps[name] ?? [], (key, value) => map.set(key, value));
    Reflect.set(record, name, map);
  }
  if (done) record.done = done.writes ? { ...done, writes: new Map(done.writes) } : (done as Finish);
  made(record);
  if (children) forEachEntry(children, (key, child) => unpackRecord(child, record.child(key), made));
  if (lastRound) {
    const [key, gone] = lastRound;
    record.lastRound = gone ? unpackRecord(gone, new StepRecord(key, record), made) : record.child(key);
  }
  return record;
}

function packChildren({ children }: StepRecord): Entries<PackedRecord> {
  const recorded = [...(children?.values() ?? [])].filter(({ rank }) => rank !== undefined);
  recorded.sort((a, b) => (a.rank as number) - (b.rank as number));
  return entriesOf(recorded.map((child) => [child.key, packRecord(child)]));
}

function entriesOf<T>(map: Iterable<[string, T]>): Entries<T> {
  const entries: Entries<T> = [];
  let last: Entries<T>[number] | undefined;
  for (const [key, value] of map) {
    if (
      last &&
      last[1] === value &&
      /^(0|[1-9]\d{0,8})$/.test(last[0]) &&
      key === `${Number(last[0]) + (last[2] ?? 1)}`
    )
      last[2] = (last[2] ?? 1) + 1;
    else {
      last = [key, value];
      entries.push(last);
    }
  }
  return entries;
}

function forEachEntry<T>(entries: Entries<T>, visit: (key: string, value: T) => unknown): void {
  for (const [key, value, count = 1] of entries) {
    visit(key, value);
    for (let offset = 1, first = Number(key); offset < count; offset++) visit(String(first + offset), value);
  }
}
