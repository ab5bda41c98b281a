import type { Placeholder } from "@catalyst/definition";
import type { Codec } from "../journal/codec.js";
import { traceOf } from "../journal/references.js";
import { MASK } from "../masking/matches.js";
import { SHORTEST_PIECE } from "../masking/telling.js";
import type { Trace } from "../masking/texts.js";
import type { Evaluator, Tracer } from "../values/evaluator.js";
import { Scope, Traced } from "../values/scope.js";
import { type Secrets, scalarsOf } from "./secrets.js";

interface Surroundings {
  codec: Codec;
  secrets: Secrets;
  parts: { evaluator: Evaluator };
}

/** Adds to a trace the secrets that go into what is evaluated. */
export class SecretTracer implements Tracer {
  constructor(
    private readonly around: Surroundings,
    private trace: Trace,
  ) {}

  evaluated(placeholder: Placeholder, reads: Map<string, unknown>, value: unknown): void {
    if (placeholder.kind === "expression") this.#computed(placeholder.source, reads, value);
    else if ([...reads.values()].some((held) => held instanceof Traced)) this.#picked(placeholder, reads, value);
  }

  failed(reads: Map<string, unknown>): void {
    traceOf(this.around.codec.encodeWrites(reads), this.trace);
  }

  entry(evaluate: () => unknown): unknown {
    const outer = this.trace;
    this.trace = new Set();
    try {
      return this.around.codec.hold(evaluate(), this.trace);
    } finally {
      for (const id of this.trace) outer.add(id);
      this.trace = outer;
    }
  }

  join<T extends object>(entries: T): T {
    return this.around.codec.join(entries);
  }

  /** Following the same path through a variable's stored form shows just which secrets are at its end. */
  #picked(placeholder: Placeholder, reads: Map<string, unknown>, value: unknown): void {
    const { codec, parts } = this.around;
    const forms = Object.fromEntries(Array.from(reads, ([name, held]) => [name, codec.encode(held)]));
    let stored: unknown;
    try {
      stored = parts.evaluator.placeholder(placeholder, new Scope(undefined, forms));
    } catch {
      // The path leads into a value that is stored as one reference.
    }
    traceOf(stored ?? codec.encode(value, traceOf(Object.values(forms))), this.trace);
  }

  /** What an expression makes of a secret is secret too: the journal gets the expression, not its value. */
  #computed(source: string, reads: Map<string, unknown>, value: unknown): void {
    const { codec, secrets } = this.around;
    if (typeof value === "boolean" || value === null || value === undefined) return;
    const read = codec.encodeWrites(reads);
    const trace = traceOf(read);
    if (trace.size === 0) return;
    if (typeof value === "number" && String(value).length < SHORTEST_PIECE && codec.encode(value, trace) === value)
      return;

    // A field that is merely picked out of a map which holds a secret elsewhere gives nothing away.
    const open = secrets.openTextsOf(read);
    const isOpen = (text: string): boolean => open.has(text) || source.includes(text);
    if (scalarsOf(value).every(isOpen)) return;
    const stored = codec.encode(value, trace);
    if (scalarsOf(codec.display(stored)).every((text) => text === MASK || isOpen(text))) traceOf(stored, this.trace);
    else this.trace.add(secrets.derive({ text: source.includes("{{") ? source : `\${{ ${source} }}`, reads }, value));
  }
}
