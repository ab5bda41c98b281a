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
