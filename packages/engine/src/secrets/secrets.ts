import { CatalystError, textOf } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import type { Codec } from "../journal/codec.js";
import type { SecretSource } from "../journal/events.js";
import type { Parts } from "../parts/parts.js";
import { hashOf } from "../plan/hash.js";
import { visitConfig } from "../plan/kinds.js";
import { Scope, type Variables } from "../values/scope.js";

/** Shorter pieces of a secret are too common in other text to be masked there. */
const SHORTEST_PIECE = 4;

type IsSecret = (text: string, place: string) => boolean;

/** Learns a run's secrets, and records how each can be read again. A text within one has the id `<id>#<place>`. */
export class Secrets {
  readonly #fromActions = new Set<string>();

  /** `record` keeps a secret's source, and may be called for one more than once. */
  constructor(
    private readonly parts: Parts,
    private readonly codec: Codec,
    private readonly record: (id: string, source: SecretSource) => void,
  ) {}

  /** The variables of a playbook's `secrets` list. Throws if one is not set. */
  fromEnvironment(names: readonly string[] = []): void {
    const missing = names.filter((name) => !this.parts.host.env[name]);
    if (missing.length > 0) throw missingFromEnvironment(missing);
    this.maskEnvironment(names);
    for (const name of names) this.record(`env:${name}`, { from: "env", name });
  }

  /** Masks those of the variables that are set, whether or not the run comes to use them. */
  maskEnvironment(names: Iterable<string>): void {
    for (const name of names) this.add(`env:${name}`, this.parts.host.env[name]);
  }

  fromInput(name: string, value: unknown, byDefault: boolean): void {
    this.add(`input:${name}`, value);
    this.record(`input:${name}`, { from: "input", name, byDefault });
  }

  /** A token that an action found by itself. It will find it again, so nothing is recorded. */
  fromAction(value: string): void {
    const { masker } = this.codec;
    if (this.#fromActions.has(value) || masker.find(value).some(({ start, end }) => end - start === value.length))
      return;
    this.#fromActions.add(value);
    this.add(`action:${this.parts.host.uniqueId()}`, value);
  }

  fromStep(
    id: string,
    source: Extract<SecretSource, { from: "step" }>,
    result: { value: unknown; writes: unknown },
  ): void {
    this.record(id, source);
    this.add(id, result);
  }

  /** Makes secret whatever an authored value gives. */
  conceal(authored: unknown, variables: Variables): void {
    visitConfig(authored, undefined, (text) => {
      const reads = new Map<string, unknown>();
      const spy: Variables = {
        has: (name) => variables.has(name),
        names: () => variables.names(),
        get: (name) => reads.set(name, variables.get(name)).get(name),
      };
      this.#derive(String(text), reads, this.parts.evaluator.value(text, { variables: spy }));
    });
  }

  /** What an expression makes of a secret is secret too: the journal gets the expression, not its value. */
  readonly computed = (source: string, reads: Map<string, unknown>, value: unknown): unknown => {
    const { codec } = this;
    if (typeof value !== "string" && (typeof value !== "object" || value === null)) return value;
    const read = [...reads.values()];
    const seen = codec.mask(read);
    if (seen === read || textOf(seen) === textOf(read)) return value;
    // A field that is merely picked out of a map which holds a secret elsewhere gives nothing away.
    const open = new Set<string>();
    for (const [, text] of textsOf(seen)) open.add(text);
    if ([...textsOf(codec.mask(value))].every(([, text]) => open.has(text) || source.includes(text))) return value;
    this.#derive(
      source.includes("{{") ? source : `\${{ ${source} }}`,
      reads,
      value,
      (text) => !open.has(text) && !source.includes(text),
    );
    return value;
  };

  /** Masks each text within `value`, and its trimmed form, since output ends in a line break that a reader strips. */
  add(id: string, value: unknown, isSecret: IsSecret = () => true): void {
    const { masker } = this.codec;
    const leaves: Iterable<[string, string]> = typeof value === "number" ? [["", String(value)]] : textsOf(value);
    for (const [place, text] of leaves) {
      if (text.trim() !== "" && isSecret(text, place)) masker.add(`${id}#${place}`, text.trim());
    }
  }

  /** Evaluates again what was journaled unevaluated, once the secrets that it read are known. */
  derivedFrom({ text, reads }: Extract<SecretSource, { from: "template" }>): unknown {
    const { codec, parts } = this;
    const variables = new Scope(undefined, Object.fromEntries(codec.decode<[string, unknown][]>(reads)));
    return parts.evaluator.value(codec.decode(text), { variables });
  }

  /** For a value that was computed from secrets. Its short texts cannot be masked, so a list or map is kept whole. */
  addDerived(id: string, value: unknown, isSecret: IsSecret = () => true): void {
    if (typeof value === "object" && value !== null) this.codec.addSecretValue(`${id}#`, value);
    this.add(
      id,
      typeof value === "number" ? undefined : value,
      (text, place) => text.trim().length >= SHORTEST_PIECE && isSecret(text, place),
    );
  }

  #derive(text: string, reads: Map<string, unknown>, value: unknown, isSecret?: IsSecret): void {
    const { codec } = this;
    const source = { from: "template", text: codec.encode(text), reads: codec.encodeWrites(reads) ?? [] } as const;
    const id = `value:${hashOf(source)}`;
    this.record(id, source);
    this.addDerived(id, value, isSecret);
  }
}

export function missingFromEnvironment(names: string[]): CatalystError {
  const message = `The secret ${names.join(", ")} is not set in the environment.`;
  return new CatalystError(message, "SecretMissing", `Set ${names.join(" and ")}, and try again.`);
}

function* textsOf(value: unknown, place = ""): Generator<[place: string, text: string]> {
  if (typeof value === "string") yield [place, value];
  else if (Array.isArray(value)) for (const [at, item] of value.entries()) yield* textsOf(item, `${place}.${at}`);
  // A key may itself be secret, so the place has its hash.
  else if (isRecord(value))
    for (const [key, inner] of Object.entries(value)) yield* textsOf(inner, `${place}.${hashOf(key).slice(0, 4)}`);
}
