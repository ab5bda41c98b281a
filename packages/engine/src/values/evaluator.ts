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
import { refuseAlwaysTrue } from "./condition.js";
import { toData } from "./data.js";
import { sharingStart } from "./long-lists.js";
import { Scope, untraced, type Variables } from "./scope.js";

/** Follows secrets from the variables that placeholders read into the values that they give. */
export interface Tracer {
  /** `reads` has the variables as their scope holds them. */
  evaluated(placeholder: Placeholder, reads: Map<string, unknown>, value: unknown): void;
  failed(reads: Map<string, unknown>): void;
  /** Evaluates one entry of a list or a map, so that its secrets are told apart from those of the others. */
  entry(evaluate: () => unknown): unknown;
  /** The list or map that such entries make. */
  join<T extends object>(entries: T): T;
}

/** What one evaluation reads from, and reports to. */
export interface Reading {
  variables: Variables;
  logs?(level?: string): unknown[];
  tracer?: Tracer;
  /** Set once a placeholder has been evaluated. */
  dynamic?: boolean;
}

const HOME = /^~(?=[\\/]|$)/;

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
    let segments = this.#scanned.get(text);
    if (segments) return segments;
    segments = this.templates.scan(text);
    this.#scanned.set(text, segments);
    return segments;
  }

  /** A condition's text holds placeholders, or else is one expression. */
  scanCondition(text: string): Segment[] {
    let segments = this.#conditions.get(text);
    if (segments) return segments;
    const literal = text.trim() === "" || booleanFrom(text) !== undefined;
    segments = literal || text.includes("{{") ? this.scan(text.trimEnd()) : [this.templates.parseExpression(text)];
    refuseAlwaysTrue(segments);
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
    if (!Array.isArray(authored) && !isRecord(authored)) return authored;

    const { tracer } = reading;
    const entry = (inner: unknown, key: string | number): unknown =>
      tracer
        ? tracer.entry(() => this.value(inner, reading, kindsWithin(kinds, key)))
        : this.value(inner, reading, kindsWithin(kinds, key));
    let entries: object;
    if (Array.isArray(authored)) entries = authored.map((item, at) => entry(item, at) ?? null);
    else {
      // A copy has every key as its own, so even `__proto__` is set like any other.
      const map = { ...authored };
      for (const key of Object.keys(map)) map[key] = entry(map[key], key);
      entries = map;
    }
    return tracer ? tracer.join(entries) : entries;
  }

  /** What one placeholder gives over these variables. */
  placeholder(placeholder: Placeholder, variables: Variables): unknown {
    return this.#evaluate(placeholder, { variables });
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

  /** An authored path with the home folder in the place of its `~`. As in a shell, one in a value is only a name. */
  withHome(path: string): string {
    return path.replace(HOME, (tilde) => this.host.files.home?.() ?? tilde);
  }

  #text(text: string, reading: Reading, kind: PropertyKind | undefined): unknown {
    let segments = this.scan(text);
    if (kind === "path" && HOME.test(text)) {
      const [first, ...rest] = segments;
      if (first?.kind === "text") segments = [{ ...first, text: this.withHome(first.text) }, ...rest];
    }
    if (kind !== "code") return this.#fill(segments, reading, kind === "path" || kind === "url" ? kind : undefined);
    // A protocol's folder is bound like any value, since this machine's path may hold spaces or quotes.
    const parts = segments.map((segment) => this.#part(segment, reading));
    return parts.every((part) => "text" in part) ? parts.map((part) => part.text).join("") : { parts };
  }

  #fill(segments: Segment[], reading: Reading, kind?: "path" | "url"): unknown {
    const first = segments[0];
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
    const { tracer } = reading;
    const reads = tracer && new Map<string, unknown>();
    let longest: unknown[] = [];
    const onRead = (name: string, held: unknown): void => {
      reads?.set(name, held);
      const read = untraced(held);
      if (Array.isArray(read) && read.length > longest.length) longest = read;
    };
    let value: unknown;
    try {
      value = placeholder.evaluate(this.#scopeOf(reading, onRead));
    } catch (error) {
      if (reads) tracer.failed(reads);
      throw error;
    }
    if (placeholder.kind === "expression")
      value = (Array.isArray(value) && sharingStart(value, longest, toData)) || toData(value);
    if (reads) tracer.evaluated(placeholder, reads, value);
    return value;
  }

  #scopeOf({ variables, logs }: Reading, onRead: (name: string, held: unknown) => void): TemplateScope {
    const { files } = this.host;
    const pathOf: TemplateScope["pathOf"] = (protocol, path, probe) => {
      const plain =
        files.resolve(files.folderOf(protocol), `./${path}`) + (path === "" || path.endsWith("/") ? "/" : "");
      return (probe && [plain, `${plain}.md`, `${plain}.json`].find((file) => files.exists(file))) || plain;
    };
    return {
      has: (name) => variables.has(name),
      get: (name) => {
        const held = variables.held(name);
        if (held !== undefined) onRead(name, held);
        return untraced(held);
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
