import {
  type Host,
  type PathProtocol,
  type SecretMatch,
  type StepFailure,
  type Templates,
  unusableValue,
} from "@catalyst/definition";
import { exactNumber, isRecord, isUnusable } from "@catalyst/definition/kit";
import { MASK } from "../masking/matches.js";
import { SecretTexts, type Trace } from "../masking/texts.js";
import { knownStartOf } from "../values/long-lists.js";
import { Traced, untraced } from "../values/scope.js";
import { unusableFrom } from "../values/unusable.js";
import type { Stored, StoredFailure, Writes } from "./events.js";
import { mapList, mapValues, type Part, type Reference, referenceIn, TAG, traceOf } from "./references.js";

const FOLDERS = ["xe", "catalyst"] as const satisfies PathProtocol[];

/** What an encoding replaces by references. */
interface Search {
  find(text: string): SecretMatch[];
  folders?: boolean;
  /** How numbers are searched, where that differs. */
  forNumbers?: Search;
  /** Looks at a list or a map anew, although its stored form is known. */
  afresh?: boolean;
}

const NOTHING: Search = { find: () => [], afresh: true };

/**
 * Turns values into what a journal may hold, and back: no secret, and no folder of this machine. A `trace` names the
 * secrets that a value was made from. Any other secret is replaced only if it cannot be there by chance.
 */
export class Codec {
  readonly texts: SecretTexts;
  /** Lists and maps that were computed from a secret, by id. */
  readonly #secretValues = new Map<string, unknown>();
  /** The stored forms of lists and maps, where it is known just which of their entries hold secrets. */
  readonly #known = new WeakMap<object, Stored>();
  readonly #folders: [PathProtocol, string][];
  readonly #untraced: Search = this.#searchFor(undefined);

  constructor(host: Host, templates: Templates) {
    this.texts = new SecretTexts(templates);
    this.#folders = FOLDERS.map((protocol) => [protocol, host.files.folderOf(protocol)]);
  }

  addSecretValue(id: string, value: object): void {
    this.#secretValues.set(id, value);
    this.#known.set(value, { [TAG]: { whole: id } });
  }

  /** Gives `value` itself where nothing in it needs a reference. */
  encode(value: unknown, trace?: Trace): Stored {
    return this.#write(value, trace?.size ? this.#searchFor(trace) : this.#untraced);
  }

  /** For a playbook's own text, which is never rewritten. */
  encodeAuthored(value: unknown): Stored {
    return this.#write(value, NOTHING);
  }

  /** Replaces the secrets of `trace` and no others, so that the result does not depend on what else is known. */
  encodeTraced(value: unknown, trace: Trace): Stored {
    return this.#write(value, {
      find: (text) => this.texts.traced(text, trace),
      folders: true,
      afresh: true,
    });
  }

  /** The value for the run to go on with. A secret that cannot be read again stays masked. */
  decode<T = unknown>(stored: Stored): T {
    return this.#read(stored, "reveal") as T;
  }

  /** The same for a scope to hold. A part of a secret that was not given again is an error to use. */
  decodeHeld(stored: Stored): unknown {
    const value = this.#read(stored, "use");
    return this.holdAs(value, stored);
  }

  /** The value for anyone else to see. */
  display<T = unknown>(stored: Stored): T {
    return this.#read(stored, "mask") as T;
  }

  /** For a message or an event. Unlike a value, it loses nothing if more is masked than was made from a secret. */
  mask<T>(value: T, trace?: Trace): T {
    if (this.texts.empty) return value;
    const find = (text: string): SecretMatch[] => this.texts.inMessage(text, trace);
    // A line's number is not masked for a short secret that happens to equal it.
    return this.display<T>(this.#write(value, { find, forNumbers: this.#searchFor(trace) }));
  }

  /** A value for a scope to hold: `Traced` if it has any secret of `trace` in it. */
  hold(value: unknown, trace: Trace | undefined): unknown {
    if (this.texts.empty || value instanceof Traced) return value;
    const known = typeof value === "object" && value !== null && this.#known.has(value);
    return known || trace?.size ? this.holdAs(value, this.encode(value, trace)) : value;
  }

  holdAs(value: unknown, stored: Stored): unknown {
    this.remember(value, stored);
    return stored === value || traceOf(stored).size === 0 ? value : new Traced(value, stored);
  }

  /** From here on a list or a map is stored in this form, whatever the trace of the step that passes it on. */
  remember(value: unknown, stored: Stored): void {
    if (typeof value === "object" && value !== null && stored !== undefined && !this.texts.empty)
      this.#known.set(value, stored);
  }

  /** Holds each value of a map. `traceFor` is asked only in a run that has secrets. */
  holdEach<T extends Record<string, unknown> | undefined>(values: T, traceFor: (key: string) => Trace | undefined): T {
    if (this.texts.empty || !values) return values;
    return Object.fromEntries(
      Object.entries(values).map(([key, value]) => [key, this.hold(value, traceFor(key))]),
    ) as T;
  }

  /** The plain list or map of entries that may be `Traced`. Its stored form is remembered. */
  join<T extends object>(entries: T): T {
    const plain = Array.isArray(entries)
      ? mapList(entries, untraced)
      : mapValues(entries as Record<string, unknown>, untraced);
    if (!this.texts.empty) this.remember(plain, this.encode(entries));
    return plain as T;
  }

  /** The secrets in one entry of a list or a map, where that is known. */
  traceAt(container: unknown, key: string | number): Trace | undefined {
    const stored = typeof container === "object" && container !== null ? this.#known.get(container) : undefined;
    if (stored === undefined) return undefined;
    return traceOf(referenceIn(stored) ? stored : Reflect.get(stored as object, key));
  }

  encodeWrites(writes: ReadonlyMap<string, unknown> | undefined): Writes | undefined {
    if (!writes?.size) return undefined;
    // Not `Array.from`, which takes several times as long, and this runs for every step.
    const stored: Writes = [];
    writes.forEach((value, name) => {
      stored.push([this.encode(name), this.encode(value)]);
    });
    return stored;
  }

  /** The variables that stored writes set, for a scope to hold. */
  decodeWrites(writes: Iterable<[Stored, Stored]> | undefined): [string, unknown][] {
    return Array.from(writes ?? [], ([name, stored]) => [this.decode<string>(name), this.decodeHeld(stored)]);
  }

  encodeFailure({ code, step, reopen, ...details }: StepFailure, trace?: Trace): StoredFailure {
    return { code: this.display(this.encode(code)), step, reopen, details: this.encodeFields(details, trace) };
  }

  decodeFailure({ code, step, reopen, details }: StoredFailure): StepFailure {
    return { ...this.decode<StepFailure>(details), code, step, ...(reopen ? { reopen } : {}) };
  }

  /** Encodes the values of a map whose keys are ours, so that a secret that spells "message" cannot hide one. */
  encodeFields(fields: object, trace?: Trace): Stored {
    return mapValues(fields as Record<string, unknown>, (inner) => this.encode(inner, trace));
  }

  #searchFor(trace: Trace | undefined): Search {
    return { find: (text) => this.texts.inValue(text, trace), folders: true };
  }

  #write(value: unknown, search: Search): Stored {
    if (typeof value === "string") {
      const text = this.#split(value, search);
      return text ? { [TAG]: { text } } : value;
    }
    if (typeof value === "bigint") {
      // A store may keep events as plain JSON, which would round it.
      const number = this.#split(String(value), search.forNumbers ?? search);
      return { [TAG]: number?.length === 1 ? { number } : { integer: String(value) } };
    }
    if (typeof value === "number" && !this.texts.empty) {
      const number = this.#split(String(value), search.forNumbers ?? search);
      return number?.length === 1 ? { [TAG]: { number } } : value;
    }
    if (typeof value !== "object" || value === null) return value;
    if (value instanceof Traced) return value.stored;
    const known = search.afresh ? undefined : this.#known.get(value);
    if (known) return known;
    if (Array.isArray(value)) return this.#writeList(value, search);
    if (isUnusable(value)) return { $unusable: this.encodeFields(value.$unusable) };
    const map = value as Record<string, unknown>;
    if (Object.keys(map).some((key) => key === TAG || key === "$unusable" || this.#split(key, search))) {
      const entries = Object.entries(map).filter(([, inner]) => inner !== undefined);
      return { [TAG]: { entries: entries.map((entry) => entry.map((inner) => this.#write(inner, search))) } };
    }
    return mapValues(map, (inner) => this.#write(inner, search));
  }

  #writeList(list: unknown[], search: Search): Stored {
    const start = search === this.#untraced ? knownStartOf(list) : undefined;
    const secrets = this.texts.edition;
    const from = start?.plain?.secrets === secrets ? start.plain.count : 0;
    const stored = mapList(list, (item) => this.#write(item, search), from);
    if (start && stored === list) start.plain = { count: list.length, secrets };
    return stored;
  }

  #split(text: string, search: Search): Part[] | undefined {
    const matches = this.texts.empty ? [] : search.find(text);
    const folders = search.folders ? this.#folders : [];
    if (matches.length === 0 && !folders.some(([, folder]) => text.includes(folder))) return undefined;
    let parts: Part[] = [];
    let from = 0;
    for (const { start, end, id, form } of matches) {
      parts.push(text.slice(from, start), { secret: id, form });
      from = end;
    }
    parts.push(text.slice(from));
    for (const [folder, path] of folders) {
      parts = parts.flatMap((part): Part[] =>
        typeof part === "string"
          ? part.split(path).flatMap((piece, at) => (at ? [{ folder }, piece] : [piece]))
          : [part],
      );
    }
    return parts.filter((part) => part !== "");
  }

  #read(stored: Stored, how: "mask" | "reveal" | "use"): unknown {
    if (typeof stored !== "object" || stored === null) return stored;
    const reference = referenceIn(stored);
    let value: unknown;
    if (reference) value = this.#resolve(reference, how);
    else if (Array.isArray(stored)) value = mapList(stored, (item) => this.#read(item, how));
    else {
      const map = mapValues(stored as Record<string, unknown>, (inner) => this.#read(inner, how));
      value = unusableFrom(map) ?? map;
    }
    if (how !== "mask" && value !== stored && (isRecord(value) || Array.isArray(value))) this.#known.set(value, stored);
    return value;
  }

  #resolve(reference: Reference, how: "mask" | "reveal" | "use"): unknown {
    if ("whole" in reference) return (how !== "mask" && this.#secretValues.get(reference.whole)) || MASK;
    if ("integer" in reference) return BigInt(reference.integer);
    if ("entries" in reference) {
      const keyHow = how === "use" ? "reveal" : how;
      return Object.fromEntries(
        reference.entries.map(([key, inner]) => [this.#read(key, keyHow), this.#read(inner, how)]),
      );
    }
    let missing = false;
    const pieces = ("text" in reference ? reference.text : reference.number).map((part) => {
      if (typeof part === "string") return part;
      if ("folder" in part) return this.#folders.find(([protocol]) => protocol === part.folder)?.[1];
      const text = how === "mask" ? undefined : this.texts.restore(part.secret, part.form);
      // An action finds its own token again, and nothing refers to that one any more.
      missing ||= text === undefined && !part.secret.startsWith("action:");
      return text ?? MASK;
    });
    if (missing && how === "use") {
      const message = "This value holds a part of a secret that the secret no longer has, or that was not given again.";
      return unusableValue("SecretMissing", message, "Give the whole secret again, as JSON if it is a map.");
    }
    const text = pieces.join("");
    return "number" in reference && !Number.isNaN(Number(text)) ? exactNumber(text) : text;
  }
}
