import { CatalystError, isCatalystError } from "./error.js";

export type Severity = "error" | "warning";

/** The way to a node of a `Playbook`, such as `["steps", 2, "config", "code"]`. */
export type Address = readonly (string | number)[];

/** A place in a file. Lines and columns count from 1. */
export interface SourceSpan {
  line: number;
  column: number;
  /** How many characters to mark, within the line. */
  length: number;
  /** The whole line. */
  excerpt: string;
}

/** A mistake that was found before anything ran. */
export interface Diagnostic extends Partial<SourceSpan> {
  file?: string;
  severity: Severity;
  /** A warning about something that may well be meant. `--strict` passes over it, unless the settings opt in. */
  hint?: boolean;
  code: string;
  message: string;
  /** How to fix it. */
  guidance?: string;
}

/** A refusal that lists all the mistakes behind it. Its own code and message are those of the first error. */
export class DiagnosticsError extends CatalystError {
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    const { file, line, column, code, message, guidance } = errors[0] ?? { code: "InvalidPlaybook", message: "" };
    const place = [file, line, column].filter((part) => part !== undefined).join(":");
    const more = errors.length > 1 ? ` (and ${errors.length - 1} more)` : "";
    super(`${place ? `${place}: ` : ""}${message}${more}`, code, guidance);
    this.diagnostics = diagnostics;
  }
}

export function isDiagnosticsError(value: unknown): value is DiagnosticsError {
  return isCatalystError(value) && "diagnostics" in value;
}

/** Whether a diagnostic makes a validation fail. `strict` counts warnings, and with `hints` those too. */
export function failsValidation(
  { severity, hint }: Diagnostic,
  { strict = false, hints = false }: { strict?: boolean; hints?: boolean } = {},
): boolean {
  return severity === "error" || (strict && (hints || !hint));
}
