import type { Masker, SecretMatch, Templates } from "@catalyst/definition";
import { stringifyJson } from "@catalyst/definition/kit";
import { chainedMasker, disjoint } from "./matches.js";
import { isDistinctive, SHORTEST_PIECE } from "./telling.js";

/** The ids of the secret texts that a value may have been made from. */
export type Trace = Set<string>;

/** Where a text of a secret is looked for. It is always looked for in a value that is traced to it. */
export interface Reach {
  /** In every value, since it is too unusual to be there by chance. */
  values?: boolean;
  /** In every log and message. Masking those changes nothing that a step reads. */
  messages?: boolean;
  /** Within other text, even if it is very short. Otherwise such a text counts only as a whole value. */
  within?: boolean;
}

interface Entry extends Reach {
  text: string;
  masker?: Masker;
}

/** The texts that a run's secrets are made of. A text's id is `<secret>#<place>`. */
export class SecretTexts {
  /** For logs and messages. */
  readonly shown: Masker;
  /** Another object whenever a text has been added. */
  edition: object = {};
  #telling: Masker;
  readonly #entries = new Map<string, Entry>();
  /** The texts within each list or map that is stored as one reference. */
  readonly #members = new Map<string, string[]>();
  readonly #open = { authored: new Set<string>(), given: new Set<string>() };
  readonly #noted = new WeakSet<object>();
  readonly #unread: [kind: "authored" | "given", data: object][] = [];

  constructor(private readonly templates: Templates) {
    this.shown = templates.createMasker();
    this.#telling = templates.createMasker();
  }

  get empty(): boolean {
    return this.#entries.size === 0 && this.#members.size === 0;
  }

  add(id: string, text: string, reach: Reach): void {
    if (this.#entries.get(id)?.text === text) return;
    this.edition = {};
    this.#readOpen();
    const values = reach.values === true && !this.#isOpen(text);
    this.#entries.set(id, { ...reach, values, text });
    if (values) this.#telling.add(id, text);
    if (reach.values || reach.messages) this.shown.add(id, text);
  }

  addGroup(id: string, members: string[]): void {
    this.#members.set(id, members);
  }

  /**
   * Takes in text that is no secret: a playbook's, or the inputs that were `given`. A secret that occurs there may be
   * in any value for that reason, so only a trace can tell. A distinctive one in an input is still the secret itself.
   */
  noteOpen(kind: "authored" | "given", data: object): void {
    if (this.#noted.has(data)) return;
    this.#noted.add(data);
    this.#unread.push([kind, data]);
    if (!this.empty) this.#readOpen();
  }

  /** The secrets in a value's text. */
  inValue(text: string, trace?: Trace): SecretMatch[] {
    return this.#find(text, trace, this.#telling);
  }

  inMessage(text: string, trace?: Trace): SecretMatch[] {
    return this.#find(text, trace, this.shown);
  }

  /** Only the secrets that the value is traced to. */
  traced(text: string, trace: Trace): SecretMatch[] {
    return this.#find(text, trace);
  }

  restore(id: string, form?: string): string | undefined {
    const entry = this.#entries.get(id);
    if (entry) return form === undefined ? entry.text : this.#maskerOf(id, entry).restore(id, form);
    return this.#telling.restore(id, form);
  }

  /** Every text's id. */
  ids(): string[] {
    return [...this.#entries.keys()];
  }

  textsOf(trace: Trace): string[] {
    return this.#entriesOf(trace).map(([, { text }]) => text);
  }

  /** Masks the output of a step, whose trace may grow while it runs. */
  maskerFor(trace: Trace): Masker {
    if (this.empty) return this.shown;
    const own = this.templates.createMasker();
    return chainedMasker(this.shown, () => {
      for (const [id, entry] of this.#entriesOf(trace))
        if (!entry.values && isFoundWithin(entry)) own.add(id, entry.text);
      return own;
    });
  }

  #find(text: string, trace: Trace | undefined, everywhere?: Masker): SecretMatch[] {
    if (!trace?.size) return everywhere?.find(text) ?? [];
    const entries = this.#entriesOf(trace);
    const trimmed = text.trim();
    const [id] = entries.find(([, entry]) => entry.text === trimmed) ?? [];
    if (id !== undefined) return [{ id, start: text.indexOf(trimmed), end: text.indexOf(trimmed) + trimmed.length }];
    const untraced = everywhere?.find(text) ?? [];
    const found = entries.flatMap(([own, entry]) =>
      isFoundWithin(entry) && !(everywhere && entry.values) ? this.#maskerOf(own, entry).find(text) : [],
    );
    return found.length > 0 ? disjoint(untraced, found) : untraced;
  }

  #entriesOf(trace: Trace): [string, Entry][] {
    const ids = [...trace].flatMap((id) => this.#members.get(id) ?? id);
    return ids.flatMap((id): [string, Entry][] => {
      const entry = this.#entries.get(id);
      return entry ? [[id, entry]] : [];
    });
  }

  #maskerOf(id: string, entry: Entry): Masker {
    entry.masker ??= this.templates.createMasker();
    entry.masker.add(id, entry.text);
    return entry.masker;
  }

  #isOpen(text: string): boolean {
    const { authored, given } = this.#open;
    const quoted = JSON.stringify(text).slice(1, -1);
    return [...authored, ...(isDistinctive(text) ? [] : given)].some((open) => open.includes(quoted));
  }

  #readOpen(): void {
    if (this.#unread.length === 0) return;
    for (const [kind, data] of this.#unread.splice(0)) this.#open[kind].add(stringifyJson(data));
    const opened = [...this.#entries.values()].filter(({ values, text }) => values && this.#isOpen(text));
    if (opened.length === 0) return;
    for (const entry of opened) entry.values = false;
    this.#telling = this.templates.createMasker();
    for (const [id, { values, text }] of this.#entries) if (values) this.#telling.add(id, text);
  }
}

function isFoundWithin({ text, within }: Entry): boolean {
  return within === true || text.length >= SHORTEST_PIECE;
}
