import type { Failure } from "./protocol.js";

/** Fails the step with a code of its own, where any other error is a `ScriptRuntimeError`. */
export class StepError extends Error implements Failure {
  readonly code: string;
  readonly guidance: string;

  constructor({ code, message, guidance }: Failure) {
    super(message);
    this.code = code;
    this.guidance = guidance;
  }
}
