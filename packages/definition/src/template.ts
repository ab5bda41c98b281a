import type { CodePart } from "./code.js";
import type { PathProtocol } from "./host.js";
import type { Masker } from "./masker.js";

/** What a placeholder can read. */
export interface TemplateScope {
  has(name: string): boolean;
  get(name: string): unknown;
  /** For suggestions in errors. */
  names(): string[];
  logs(level?: string): unknown[];
  /** The absolute path for `<protocol>://<path>`. If `probe` is set and it does not exist, `.md` and `.json` are tried. */
  pathOf(protocol: PathProtocol, path: string, probe: boolean): string;
  /** The text of that file, or undefined. */
  read(protocol: PathProtocol, path: string): string | undefined;
  /** Runs a regular expression under a time limit. */
  limited<T>(work: () => T): T;
}

/** A variable that a placeholder names. `offset` counts from the start of the scanned text. */
export interface VariableUse {
  name: string;
  offset: number;
  length: number;
  /** Read with `get()` or `typeof`, so it may be unset. */
  optional?: boolean;
  /** Written as `inputs.name`. */
  input?: boolean;
}

/** One link of `a.b[0]`, with its place in the scanned text. A key that only the run can tell is null. */
export interface PathLink {
  key: string | null;
  offset: number;
  length: number;
}

/** A way into a variable that a placeholder takes. */
export interface ValueRead {
  /** The variable, and then the keys. */
  path: PathLink[];
  /** It is a dotted name, in which `.value` after a step's name may stand for the whole value. */
  dotted?: boolean;
  /** What it reads is the placeholder's value. */
  whole?: boolean;
  /** What it reads may become the placeholder's value as it is, or a part of that. */
  given?: boolean;
  /** It must equal this text, or what this other path reads. */
  comparedWith?: string | PathLink[];
}

/** Authored text, with escapes taken out. */
export interface TextSegment {
  kind: "text";
  text: string;
  offset: number;
}

export interface Placeholder {
  /** `path` is a protocol path, bare or in braces; its value counts as authored. */
  kind: "variable" | "expression" | "path";
  /** As written, braces included. */
  source: string;
  offset: number;
  /** The expression is a call of `raw()`. */
  raw: boolean;
  uses: VariableUse[];
  /** Works out what it reads of those variables. */
  reads?(): ValueRead[];
  /** Throws a `CatalystError`, such as `UnknownVariable` or `ExpressionFailed`. */
  evaluate(scope: TemplateScope): unknown;
}

export type Segment = TextSegment | Placeholder;

/** A syntax error from `scan` or `parseExpression` has `offset` and `length` in its `metadata`. */
export interface Templates {
  /** Splits authored text. It is never called on a value. */
  scan(text: string): Segment[];
  /** Reads an expression that has no braces around it. */
  parseExpression(source: string): Placeholder;
  /**
   * Joins authored text and values into text. For a `path` or a `url`, a value that is not raw and follows authored
   * text is confined: see `PropertyKind`.
   */
  join(parts: readonly CodePart[], kind?: "path" | "url"): string;
  /** Whether a value holds a stand-in that these templates made for what is not known yet. No type is asked of it. */
  holdsStandIn?(value: unknown): boolean;
  createMasker(): Masker;
  renderDocument(template: string, data: Record<string, unknown>): Promise<string>;
}
