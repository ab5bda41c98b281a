import type { Host, Masker, PathProtocol, StepFailure } from "@catalyst/definition";
import { isRecord, isUnusable } from "@catalyst/definition/kit";
import { unusableFrom } from "../values/unusable.js";
import type { Stored, StoredFailure, Writes } from "./events.js";

const TAG = "$catalyst";
const FOLDERS = ["xe", "catalyst"] as const satisfies PathProtocol[];
const MASK = "***";

type Part = string | { secret: string; form?: string } | { folder: PathProtocol };

/**
 * What stands under `TAG`. A map of the user's that has that key or `$unusable` is stored as `entries`, so no value can
 * pose as a reference or as an unusable value.
 */
type Reference = { text: Part[] } | { number: Part[] } | { entries: [Stored, Stored][] } | { whole: string };

/** Turns values into what a journal may hold, and back: no secret, and no folder of this machine. */
export class Codec {
  /** Lists and maps that were computed from a secret, and their ids. */
  readonly #secretValues = new Map<string, unknown>();
  readonly #secretValueIds = new WeakMap<object, string>();
  readonly #folders: [PathProtocol, string][];

  constructor(
    host: Host,
    readonly masker: Masker,
  ) {
    this.#folders = FOLDERS.map((protocol) => [protocol, host.files.folderOf(protocol)]);
  }

  addSecretValue(id: string, value: object): void {
    this.#secretValues.set(id, value);
    this.#secretValueIds.set(value, id);
  }

  /** Gives `value` itself where nothing in it needs a reference. */
  encode(value: unknown): Stored {
    if (typeof value === "string") {
      const text = this.#split(value);
      return text ? { [TAG]: { text } } : value;
    }
    if (typeof value === "number" && !this.masker.empty) {
      const number = this.#split(String(value));
      return number?.length === 1 ? { [TAG]: { number } } : value;
    }
    if (typeof value !== "object" || value === null) return value;
    const whole = this.#secretValueIds.get(value);
    if (whole) return { [TAG]: { whole } };
    if (Array.isArray(value)) return mapList(value, (item) => this.encode(item));
    const map = value as Record<string, unknown>;
    if (isUnusable(map)) return { $unusable: this.encodeFields(map.$unusable) };
    if (Object.keys(map).some((key) => key === TAG || key === "$unusable" || this.#split(key))) {
      const entries = Object.entries(map).filter(([, inner]) => inner !== undefined);
      return { [TAG]: { entries: entries.map(([key, inner]) => [this.encode(key), this.encode(inner)]) } };
    }
    return mapValues(map, (inner) => this.encode(inner));
  }

  /** The value for the run to go on with. A secret that cannot be read again stays masked. */
  decode<T = unknown>(stored: Stored): T {
    return this.#read(stored, true) as T;
  }

  /** The value for anyone else to see. */
  display<T = unknown>(stored: Stored): T {
    return this.#read(stored, false) as T;
  }

  mask<T>(value: T): T {
    return this.masker.empty ? value : this.display<T>(this.encode(value));
  }

  encodeWrites(writes: ReadonlyMap<string, unknown> | undefined): Writes | undefined {
    return writes?.size ? Array.from(writes, ([name, value]) => [name, this.encode(value)]) : undefined;
  }

  encodeFailure({ code, step, reopen, ...details }: StepFailure): StoredFailure {
    // Field by field, so that a secret that happens to spell "message" cannot hide one.
    const stored = mapValues(details, (inner) => this.encode(inner));
    return { code: this.masker.mask(code), step, reopen, details: stored };
  }

  decodeFailure({ code, step, reopen, details }: StoredFailure): StepFailure {
    return { ...this.decode<StepFailure>(details), code, step, ...(reopen ? { reopen } : {}) };
  }

  /** Encodes the values of a map whose keys are ours. */
  encodeFields(fields: object): Stored {
    return mapValues(fields as Record<string, unknown>, (inner) => this.encode(inner));
  }

  #split(text: string): Part[] | undefined {
    const matches = this.masker.empty ? [] : this.masker.find(text);
    if (matches.length === 0 && !this.#folders.some(([, folder]) => text.includes(folder))) return undefined;
    let parts: Part[] = [];
    let from = 0;
    for (const { start, end, id, form } of matches) {
      parts.push(text.slice(from, start), { secret: id, form });
      from = end;
    }
    parts.push(text.slice(from));
    for (const [folder, path] of this.#folders) {
      parts = parts.flatMap((part): Part[] =>
        typeof part === "string"
          ? part.split(path).flatMap((piece, at) => (at ? [{ folder }, piece] : [piece]))
          : [part],
      );
    }
    return parts.filter((part) => part !== "");
  }

  #read(stored: Stored, reveal: boolean): unknown {
    if (Array.isArray(stored)) return mapList(stored, (item) => this.#read(item, reveal));
    if (!isRecord(stored)) return stored;
    if (!Object.hasOwn(stored, TAG)) {
      const map = mapValues(stored, (inner) => this.#read(inner, reveal));
      return unusableFrom(map) ?? map;
    }
    const reference = stored[TAG] as Reference;
    if ("whole" in reference) return (reveal && this.#secretValues.get(reference.whole)) || MASK;
    if ("entries" in reference) {
      return Object.fromEntries(reference.entries.map((entry) => entry.map((inner) => this.#read(inner, reveal))));
    }
    const pieces = ("text" in reference ? reference.text : reference.number).map((part) => {
      if (typeof part === "string") return part;
      if ("folder" in part) return this.#folders.find(([protocol]) => protocol === part.folder)?.[1];
      return (reveal ? this.masker.restore(part.secret, part.form) : undefined) ?? MASK;
    });
    const text = pieces.join("");
    return "number" in reference && text !== MASK ? Number(text) : text;
  }
}

/** Adds the id of each secret that a stored value refers to. */
export function collectSecretIds(stored: Stored, ids: Set<string>): void {
  if (typeof stored !== "object" || stored === null) return;
  const reference = Object.hasOwn(stored, TAG) ? (Reflect.get(stored, TAG) as Reference) : undefined;
  if (reference && "whole" in reference) ids.add(reference.whole);
  else if (reference && !("entries" in reference)) {
    for (const part of "text" in reference ? reference.text : reference.number) {
      if (typeof part === "object" && "secret" in part) ids.add(part.secret);
    }
  } else for (const inner of reference?.entries ?? Object.values(stored)) collectSecretIds(inner, ids);
}

function mapList(list: unknown[], change: (item: unknown) => unknown): unknown[] {
  let copy = list;
  for (let at = 0; at < list.length; at++) {
    const item = change(list[at]);
    if (item === list[at]) continue;
    if (copy === list) copy = [...list];
    copy[at] = item;
  }
  return copy;
}

function mapValues(map: Record<string, unknown>, change: (value: unknown) => unknown): Record<string, unknown> {
  let copy = map;
  for (const key of Object.keys(map)) {
    const value = change(map[key]);
    if (value === map[key]) continue;
    if (copy === map) copy = { ...map };
    copy[key] = value;
  }
  return copy;
}
