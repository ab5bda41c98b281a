import type { Fallback } from "../settings.js";

export interface AnswerConfig {
  /** A JSON Schema. The step's value is then data that fits it. */
  schema?: Record<string, unknown>;
  /** What to give back, in words. An answer that is JSON then becomes data. */
  return?: string;
  /** Files that must exist when the agent is done. */
  outputs?: string[];
  /**
   * How often the agent may try to satisfy the gates, the schema and `outputs`.
   * @asType integer
   * @minimum 1
   * @default 3
   */
  attempts?: number;
  /** The name of an earlier step, whose conversation goes on. */
  continue?: string;
  /** How long the model may stay silent. 5 minutes by default. */
  inactivityTimeout?: number;
}

export interface ConversationConfig extends AnswerConfig {
  /** Globs. The step fails if the agent adds, changes or removes such a file. */
  protect?: string[];
}

export interface Protection {
  /** Globs of the files that the agent must not add, change or remove. */
  paths: string[];
  /** Puts the files back, tells the agent, and lets it try again. It needs a git repository. */
  restore?: boolean;
}

/** What a conversation reads of its step's config. */
export interface TaskConfig extends AnswerConfig {
  prompt: string;
  protect?: string[] | Protection;
  /** Whether a new conversation begins with the project's `AGENTS.md` or `CLAUDE.md`. */
  instructions?: boolean;
}

/** The keys that all of Catalyst's own AI steps have. */
export interface AIStepConfig extends AnswerConfig {
  /** Globs. The step fails if the agent adds, changes or removes such a file, or with `restore` tries again. */
  protect?: string[] | Protection;
  /** A model's name, or `small` or `large`. By default the project's, or else the agent's own. */
  model?: string;
  /** How hard the model is to think, such as `low`, `medium` or `high`. */
  effort?: string;
  /** Added to the system prompt. */
  system?: string;
  /** Whether the agent gets the project's `AGENTS.md` or `CLAUDE.md`. By default `ai.instructions` in `.xe/config.yaml`. */
  instructions?: boolean;
  /** Who takes over, in this order, at a usage limit, an outage or a missing model. */
  fallback?: Fallback[];
}

export interface McpServer {
  /** The program to start, for a server on stdio. */
  command?: string;
  args?: string[];
  env?: Record<string, string>;
  /** The address of a remote server. */
  url?: string;
  headers?: Record<string, string>;
  type?: "stdio" | "http" | "sse";
}
