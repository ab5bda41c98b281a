import type { WaitRequest } from "@catalyst/definition";

/** The step's log. Text and the gist of each tool call are shown live, and the rest is only stored. */
export interface Transcript {
  /** A piece of what the model says. */
  text(text: string): void;
  toolCall(name: string, input: unknown): void;
  toolResult(text: string, failed: boolean): void;
  /** A line of the agent's own. */
  note(line: string): void;
  /** Ends the line that `text` has begun, if it has. */
  endLine(): void;
}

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
  /** Another step has already gone on with that conversation. Only for an agent with `continuesInPlace`. */
  taken?: boolean;
  /** A folder outside the project that the message refers to. It lasts as long as the turn. */
  attachments?: string;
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
  /** What people call it, for the log. */
  readonly title?: string;
  /** It may have to go on with a borrowed conversation itself, for want of a way to copy it. */
  readonly continuesInPlace?: boolean;
  /** The files of instructions that it reads by itself, such as `AGENTS.md`. */
  readonly readsInstructions?: string[];
  turn(turn: Turn<TState>): Promise<TurnEnd>;
}
