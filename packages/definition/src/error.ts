// Packages version apart, so an error may come from another copy of this class.
const BRAND = Symbol.for("catalyst.error");
const STATE_BRAND = Symbol.for("catalyst.state-error");

/** An error that says what happened (`message`), what kind it is (`code`) and what to do next (`guidance`). */
export class CatalystError extends Error {
  readonly code: string;
  readonly guidance: string;
  /** Details for a handler, which reads them as `$error.metadata`. */
  metadata?: Record<string, unknown>;

  /** The third argument is guidance when it is text, and otherwise the cause. */
  constructor(message: string, code: string, guidanceOrCause?: unknown, cause?: unknown) {
    const guided = typeof guidanceOrCause === "string";
    const reason = guided ? cause : (guidanceOrCause ?? cause);
    super(message, reason === undefined ? undefined : { cause: reason });
    this.name = "CatalystError";
    this.code = code;
    this.guidance = guided ? guidanceOrCause : "";
    Object.defineProperty(this, BRAND, { value: true });
  }

  toJSON(): { code: string; message: string; guidance: string } {
    return { code: this.code, message: this.message, guidance: this.guidance };
  }
}

/** A run's files cannot be read or written. It interrupts the run: no `catch` or error policy sees it. */
export class StateError extends CatalystError {
  constructor(message: string, code: string, guidanceOrCause?: unknown, cause?: unknown) {
    super(message, code, guidanceOrCause, cause);
    this.name = "StateError";
    Object.defineProperty(this, STATE_BRAND, { value: true });
  }
}

/** Use this in place of `instanceof`, which fails across copies of this package. */
export function isCatalystError(value: unknown): value is CatalystError {
  return typeof value === "object" && value !== null && BRAND in value;
}

export function isStateError(value: unknown): value is StateError {
  return isCatalystError(value) && STATE_BRAND in value;
}

/** The message of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  const hasMessage = typeof thrown === "object" && thrown !== null && "message" in thrown;
  return String(hasMessage ? thrown.message : thrown);
}
