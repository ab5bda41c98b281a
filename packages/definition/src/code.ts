/** A piece of a script: text that the author wrote, or a value that must never be read as code. */
export type CodePart = { text: string } | CodeValue;

export interface CodeValue {
  /** Absent while a playbook is only being checked. */
  value?: unknown;
  /** The placeholder as it was written, such as `{{version}}`. */
  source: string;
  /** Set by `raw()`: the author wants the value's text spliced in as code. */
  raw?: boolean;
}

/** What an action receives for a property that it declares as `code`. Plain text is all authored. */
export type Code = string | { parts: CodePart[] };

export function partsOf(code: Code): CodePart[] {
  return typeof code === "string" ? [{ text: code }] : code.parts;
}
