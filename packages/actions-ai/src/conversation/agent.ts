import type { WaitRequest } from "@catalyst/definition";
import type { Transcript } from "./transcript.js";

export interface Question {
  question: string;
  options?: { label: string; description?: string }[];
}

/** How a turn ended, where it did not fail. */
export type TurnEnd =
  | { kind: "answer"; text: string }
  | { kind: "questions"; questions: Question[] }
  | { kind: "wait"; wait: WaitRequest }
  /** The conversation to be continued is not to be had. Nothing was sent. */
  | { kind: "lost" };

export interface Turn<TState> {
  message: string;
  /** The conversation so far. Absent for a new one. */
  state?: TState;
  /** The conversation is an earlier step's, which others may want as it is. */
  borrowed: boolean;
  /** Aborted when the step is stopped, or the model has been silent for too long. */
  signal: AbortSignal;
  transcript: Transcript;
  /** Records what it takes to go on with the conversation after a crash. */
  save(state: TState): Promise<void>;
  /** The model showed a sign of life. */
  heard(): void;
  /** A tool is at work, so silence is no fault until the next `heard`. */
  working(): void;
}

/** One way to talk to a model. `TState` is JSON data. */
export interface Agent<TState> {
  /** A conversation can go on only with an agent of the same kind. */
  readonly kind: string;
  /** Its state holds what the model said, and not only an id. */
  readonly stateHoldsText?: boolean;
  turn(turn: Turn<TState>): Promise<TurnEnd>;
}
