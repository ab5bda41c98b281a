import type { Duration } from "./duration.js";

/** What a step's failure does to the run. Playbooks may write these in any letter case. */
export const ErrorAction = {
  /** Fail. The default. */
  Stop: "Stop",
  /** Pause; `resume` tries the step again. */
  Suspend: "Suspend",
  /** Leave the loop. */
  Break: "Break",
  /** Ask a person whether to retry, go on or stop. */
  Inquire: "Inquire",
  /** Show the error and go on. */
  Continue: "Continue",
  /** Record the error and go on. */
  SilentlyContinue: "SilentlyContinue",
  /** Go on. */
  Ignore: "Ignore",
} as const;
export type ErrorAction = (typeof ErrorAction)[keyof typeof ErrorAction];

export interface ErrorPolicyAction {
  /** What to do once the retries are spent. `Stop` by default. */
  action?: ErrorAction;
  /** How many more times to try. */
  retryCount?: number;
  /** The pause before the first retry. None by default. */
  delay?: Duration;
  /** What each pause is multiplied by. 2 by default. */
  backoff?: number;
  /** The longest pause. */
  maxDelay?: Duration;
  /** The share of each pause, from 0 to 1, that is taken off at random. 0.2 by default. */
  jitter?: number;
}

/** Maps an error code, or `default`, to what happens. */
export type ErrorPolicy = Record<string, ErrorPolicyAction | ErrorAction>;
