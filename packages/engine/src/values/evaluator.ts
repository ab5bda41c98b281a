import {
  CatalystError,
  type CodePart,
  type Host,
  type Limits,
  type Placeholder,
  type PropertyKind,
  type Segment,
  type TemplateScope,
  type Templates,
  textOf,
  ValidationExecutor,
} from "@catalyst/definition";
import { isRecord, parseDuration } from "@catalyst/definition/kit";
import { type Kinds, kindsWithin } from "../plan/kinds.js";
import { booleanFrom } from "./coerce.js";
import { toData } from "./data.js";
import { Scope, type Variables } from "./scope.js";

/** What one evaluation reads from, and reports to. */
export interface Reading {
  variables: Variables;
  logs?(level?: string): unknown[];
  /** Sees what each expression gave and what it read, and gives the value to use. */
  computed?(source: string, reads: Map<string, unknown>, value: unknown): unknown;
  /** Set once a placeholder has been evaluated. */
  dynamic?: boolean;
}

/** Turns authored values into values. Only authored text is ever scanned. */
export class Evaluator {
  readonly validator: ValidationExecutor;
  readonly #scanned = new Map<string, Segment[]>();
  readonly #conditions = new Map<string, Segment[]>();

  constructor(
    readonly host: Host,
    readonly templates: Templates,
    readonly limits: Limits,
  ) {
    this.validator = new ValidationExecutor({
      limited: (work) => host.withinTime(limits.regexMilliseconds, work),
      evaluate: (script, value) =>
        this.#evaluate(this.ruleExpression(script), { variables: new Scope(undefined, { value }) }),
    });
  }

  scan(text: string): Segment[] {
    const segments = this.#scanned.get(text) ?? this.templates.scan(text);
    this.#scanned.set(text, segments);
    return segments;
  }

  /** A condition's text holds placeholders, or else is one expression. */
  scanCondition(text: string): Segment[] {
    let segments = this.#conditions.get(text);
    if (segments) return segments;
    const literal = text.trim() === "" || booleanFrom(text) !== undefined;
    segments = literal || text.includes("{{") ? this.scan(text.trimEnd()) : [this.templates.parseExpression(text)];
    this.#conditions.set(text, segments);
    return segments;
  }

  /** A `Custom` rule may be written as the body of a function that only returns. */
  ruleExpression(script: string): Placeholder {
    return this.templates.parseExpression(script.replace(/^\s*return\b/, "").replace(/;\s*$/, ""));
  }

  value(authored: unknown, reading: Reading, kinds?: Kinds): unknown {
    const kind = kinds?.kind;
    if (kind === "literal" || kind === "deferred" || kind === "steps") return authored;
    if (kind === "condition") return this.condition(authored, reading);
    if (kind === "duration" && authored != null) return durationOf(this.value(authored, reading));
    if (typeof authored === "string") return this.#text(authored, reading, kind);
    if (Array.isArray(authored))
      return authored.map((item, at) => this.value(item, reading, kindsWithin(kinds, at)) ?? null);
    if (!isRecord(authored)) return authored;
    return Object.fromEntries(
      Object.entries(authored).map(([key, inner]) => [key, this.value(inner, reading, kindsWithin(kinds, key))]),
    );
  }

  /** Text such as a command's output counts as false when it is blank, `false` or `0`. */
  condition(authored: unknown, reading: Reading): boolean {
    const value = this.conditionValue(authored, reading);
    return typeof value === "string" ? !/^(false|0|)$/i.test(value.trim()) : Boolean(value);
  }

  /** Whether a value holds a stand-in for what is not known yet, so that it has no type to check. */
  holdsStandIn(value: unknown): boolean {
    return this.templates.holdsStandIn?.(value) === true;
  }

  conditionValue(authored: unknown, reading: Reading): unknown {
    return typeof authored === "string" ? this.#fill(this.scanCondition(authored), reading) : authored;
  }

  #text(text: string, reading: Reading, kind: PropertyKind | undefined): unknown {
    const segments = this.scan(text);
    if (kind !== "code") return this.#fill(segments, reading, kind === "path" || kind === "url" ? kind : undefined);
    // A protocol's folder is bound like any value, since this machine's path may hold spaces or quotes.
    const parts = segments.map((segment) => this.#part(segment, reading));
    return parts.every((part) => "text" in part) ? parts.map((part) => part.text).join("") : { parts };
  }

  #fill(segments: Segment[], reading: Reading, kind?: "path" | "url"): unknown {
    const [first] = segments;
    if (first && segments.length === 1) return first.kind === "text" ? first.text : this.#evaluate(first, reading);
    const parts = segments.map((segment) =>
      segment.kind === "path" ? { text: textOf(this.#evaluate(segment, reading)) } : this.#part(segment, reading),
    );
    return this.templates.join(parts, kind);
  }

  #part(segment: Segment, reading: Reading): CodePart {
    if (segment.kind === "text") return { text: segment.text };
    const part = { value: this.#evaluate(segment, reading) ?? null, source: segment.source };
    return segment.raw ? { ...part, raw: true } : part;
  }

  #evaluate(placeholder: Placeholder, reading: Reading): unknown {
    reading.dynamic = true;
    if (placeholder.kind !== "expression") return placeholder.evaluate(this.#scopeOf(reading));
    const reads = reading.computed && new Map<string, unknown>();
    const value = toData(placeholder.evaluate(this.#scopeOf(reading, reads)));
    return reads ? reading.computed?.(placeholder.source, reads, value) : value;
  }

  #scopeOf({ variables, logs }: Reading, reads?: Map<string, unknown>): TemplateScope {
    const { files } = this.host;
    const pathOf: TemplateScope["pathOf"] = (protocol, path, probe) => {
      const plain =
        files.resolve(files.folderOf(protocol), `./${path}`) + (path === "" || path.endsWith("/") ? "/" : "");
      return (probe && [plain, `${plain}.md`, `${plain}.json`].find((file) => files.exists(file))) || plain;
    };
    return {
      has: (name) => variables.has(name),
      get: (name) => {
        const value = variables.get(name);
        if (value !== undefined) reads?.set(name, value);
        return value;
      },
      names: () => variables.names(),
      logs: (level) => logs?.(level) ?? [],
      pathOf,
      read: (protocol, path) => files.readText(pathOf(protocol, path, true)),
      limited: (work) => this.host.withinTime(this.limits.regexMilliseconds, work),
    };
  }
}

export const DURATION_HINT = "Give milliseconds, or text such as 90s, 5m or 1h30m.";

export function durationOf(value: unknown): number | undefined {
  const duration = parseDuration(value);
  if (duration !== undefined || value == null) return duration;
  throw new CatalystError(`"${textOf(value).slice(0, 80)}" is not a duration.`, "InvalidDuration", DURATION_HINT);
}
