import { CatalystError, type StepFailure } from "@catalyst/definition";
import { isNumeric, stringifyJson } from "@catalyst/definition/kit";
import type { Codec } from "../journal/codec.js";
import type { SecretSource, Stored } from "../journal/events.js";
import { mapValues } from "../journal/references.js";
import { withoutFragments } from "../masking/matches.js";
import type { Trace } from "../masking/texts.js";
import { type EnvVariables, readEnvFiles } from "../parts/environment.js";
import type { Parts } from "../parts/parts.js";
import { hashOf } from "../plan/hash.js";
import { visitConfig } from "../plan/kinds.js";
import { Scope, untraced, type Variables } from "../values/scope.js";
import { learn, REACH, type ReachOf } from "./learn.js";

type TemplateSource = Extract<SecretSource, { from: "template" }>;

/** Learns a run's secrets, and records how each can be read again. */
export class Secrets {
  /** The variables that the run's own files add to the environment. */
  fromFiles: EnvVariables = {};
  /** The ids of the secrets whose values this process has. */
  readonly #learnt = new Set<string>();
  readonly #fromActions = new Set<string>();
  /** The variables of the environment that are secret and set, as a scope holds them. */
  readonly #environment = new Map<string, unknown>();

  /** `record` keeps a secret's source, and may be called for one more than once. */
  constructor(
    private readonly parts: Parts,
    private readonly codec: Codec,
    private readonly record: (id: string, source: SecretSource) => void,
  ) {}

  has(id: string): boolean {
    return this.#learnt.has(id);
  }

  /** Gives the value as a scope holds it. */
  add(id: string, value: unknown, reach: ReachOf, ids?: string[]): unknown {
    this.#learnt.add(id);
    return learn(this.codec, id, value, reach, ids);
  }

  /** The variables of a playbook's `secrets` list, as a scope holds them. Throws if one is not set. `files` are a child's own. */
  fromEnvironment(names: readonly string[] = [], files?: string[]): Record<string, unknown> {
    const own = files?.length ? readEnvFiles(this.parts.host, files) : undefined;
    const missing = names.filter((name) => !this.#valueOf(name, own));
    if (missing.length > 0) throw missingFromEnvironment(missing);
    this.maskEnvironment(names, own);
    for (const name of names) this.record(`env:${name}`, { from: "env", name, files });
    return Object.fromEntries(names.map((name) => [name, this.#environment.get(name)]));
  }

  /** Masks those of the variables that are set, whether or not the run comes to use them. */
  maskEnvironment(names: Iterable<string>, more?: EnvVariables): void {
    for (const name of names) {
      const value = this.#valueOf(name, more);
      if (value && !this.#environment.has(name))
        this.#environment.set(name, this.add(`env:${name}`, value, REACH.declared));
    }
  }

  /** A command inherits the environment, so one that names a secret variable counts as having been given it. */
  traceMentions(authored: unknown, trace: Trace): void {
    if (this.#environment.size === 0) return;
    const text = stringifyJson(authored) ?? "";
    for (const name of this.#environment.keys()) if (text.includes(name)) trace.add(`env:${name}#`);
  }

  /** Every secret variable of the environment. */
  traceEnvironment(trace: Trace): Trace {
    for (const name of this.#environment.keys()) trace.add(`env:${name}#`);
    return trace;
  }

  fromInput(name: string, value: unknown, byDefault: boolean): unknown {
    this.record(`input:${name}`, { from: "input", name, byDefault });
    return this.add(`input:${name}`, value, REACH.declared);
  }

  /** A token that an action found by itself. It will find it again, so nothing is recorded. */
  fromAction(value: string): void {
    const known = this.codec.texts.inValue(value).some(({ start, end }) => end - start === value.length);
    if (known || this.#fromActions.has(value)) return;
    this.#fromActions.add(value);
    this.add(`action:${this.parts.host.uniqueId()}`, value, REACH.declared);
  }

  /** Gives a secret step's value and writes as a scope holds them. */
  fromStep(
    id: string,
    source: Extract<SecretSource, { from: "step" }>,
    result: { value: unknown; writes?: Record<string, unknown> },
  ): { value: unknown; writes: Record<string, unknown> } {
    const { codec } = this;
    this.record(id, source);
    const plain = untraced(this.add(id, result, REACH.step)) as typeof result;
    return {
      value: codec.hold(plain.value, codec.traceAt(plain, "value")),
      writes: codec.holdEach(plain.writes ?? {}, (name) => codec.traceAt(plain.writes, name)),
    };
  }

  /** Makes secret whatever an authored value gives, and adds that to `trace`. */
  conceal(authored: unknown, variables: Variables, trace: Trace): void {
    visitConfig(authored, undefined, (text) => {
      const reads = new Map<string, unknown>();
      const held = (name: string): unknown => reads.set(name, variables.held(name)).get(name);
      const spy: Variables = {
        has: (name) => variables.has(name),
        names: () => variables.names(),
        get: (name) => untraced(held(name)),
        held,
      };
      const value = this.parts.evaluator.value(text, { variables: spy });
      trace.add(this.derive({ text: String(text), reads, concealed: true }, value));
    });
  }

  /** Journals the way to a value in the place of the value. Gives the id to trace it by. */
  derive(
    { text, reads, concealed }: { text: string; reads: Map<string, unknown>; concealed?: boolean },
    value: unknown,
  ): string {
    const { codec } = this;
    const source: TemplateSource = {
      from: "template",
      text: codec.encodeAuthored(text),
      reads: codec.encodeWrites(reads) ?? [],
      concealed,
    };
    const id = `value:${hashOf(source)}`;
    this.record(id, source);
    this.#addDerived(id, source, value);
    return `${id}#`;
  }

  /** Evaluates again what was journaled unevaluated, once the secrets that it read are known. */
  deriveAgain(id: string, source: TemplateSource): void {
    const { codec, parts } = this;
    const variables = new Scope(undefined, Object.fromEntries(codec.decodeWrites(source.reads)));
    this.#addDerived(id, source, parts.evaluator.value(codec.decode(source.text), { variables }));
  }

  /** The texts and numbers that anyone can see in stored values. */
  openTextsOf(stored: Stored): Set<string> {
    return new Set(scalarsOf(this.codec.display(stored)));
  }

  /** An error with no part of the secrets of `trace` in its texts. A whole secret stays, since it can be referred to. */
  scrub(failure: StepFailure, trace: Trace): StepFailure {
    const secrets = this.codec.texts.textsOf(trace);
    if (secrets.length === 0) return failure;
    const scrub = (value: unknown): unknown =>
      typeof value === "string" ? withoutFragments(value, secrets, this.codec.texts.inValue(value, trace)) : value;
    const { message, guidance, metadata } = failure;
    return {
      ...failure,
      message: scrub(message) as string,
      guidance: scrub(guidance) as string,
      ...(metadata ? { metadata: mapValues(metadata, scrub) } : {}),
    };
  }

  #valueOf(name: string, more: EnvVariables | undefined): string | undefined {
    return this.parts.host.env[name] || (this.fromFiles[name] ?? more?.[name]);
  }

  /** A list or a map is stored as one reference, since even its shape may tell the secret. */
  #addDerived(id: string, { text, reads, concealed }: TemplateSource, value: unknown): void {
    const open = concealed ? undefined : this.openTextsOf(reads);
    const source = this.codec.decode<string>(text);
    const reach: ReachOf = (piece, path) => {
      if (!open) return REACH.concealed(piece, path);
      return open.has(piece) || source.includes(piece) ? undefined : REACH.computed(piece, path);
    };
    const members: string[] = [];
    this.add(id, value, reach, members);
    if (typeof value !== "object" || value === null) return;
    this.codec.addSecretValue(`${id}#`, value);
    this.codec.texts.addGroup(`${id}#`, members);
  }
}

export function missingFromEnvironment(names: string[]): CatalystError {
  const message = `The secret ${names.join(", ")} is not set in the environment.`;
  return new CatalystError(message, "SecretMissing", `Set ${names.join(" and ")}, and try again.`);
}

/** The trimmed texts and the numbers within a value, keys included. */
export function scalarsOf(value: unknown): string[] {
  if (typeof value === "string" || isNumeric(value)) return [String(value).trim()];
  if (typeof value !== "object" || value === null) return [];
  return (Array.isArray(value) ? value : Object.entries(value).flat()).flatMap(scalarsOf);
}
