import type {
  ActionContext,
  ConfigProblem,
  PlaybookAction,
  PlaybookActionDependencies,
  PlaybookActionResult,
  PropertyKind,
} from "@catalyst/definition";

export interface ConversationConfig {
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
  /** Globs. The step fails if the agent adds, changes or removes such a file. */
  protect?: string[];
  /** The name of an earlier step, whose conversation goes on. */
  continue?: string;
  /** How long the model may stay silent. 5 minutes by default. */
  inactivityTimeout?: number;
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

const KEYS = [
  "ANTHROPIC_API_KEY",
  "ANTHROPIC_AUTH_TOKEN",
  "CLAUDE_CODE_OAUTH_TOKEN",
  "OPENAI_API_KEY",
  "GEMINI_API_KEY",
  "GOOGLE_API_KEY",
  "GOOGLE_GENERATIVE_AI_API_KEY",
  "OLLAMA_API_KEY",
];

export const CONVERSATION_PROPERTIES: Record<string, PropertyKind> = {
  inactivityTimeout: "duration",
  "outputs.*": "path",
};

/** What all the AI actions share. */
export abstract class ConversationAction<TConfig extends ConversationConfig> implements PlaybookAction<TConfig> {
  static readonly agent = true;
  static readonly properties = CONVERSATION_PROPERTIES;
  static readonly dependencies: PlaybookActionDependencies = {
    env: KEYS.map((name) => ({ name, required: false, secret: true })),
  };

  static async check({ schema }: ConversationConfig): Promise<ConfigProblem[]> {
    if (typeof schema !== "object" || JSON.stringify(schema).match(/"[^"]*\{\{/)) return [];
    return (await import("../conversation/schema.js")).schemaProblems(schema);
  }

  abstract execute(config: TConfig, context: ActionContext): Promise<PlaybookActionResult>;

  /** `execute` finds the conversation in the step's progress and goes on with it, so it may always be called again. */
  async recover(): Promise<undefined> {
    return undefined;
  }
}
