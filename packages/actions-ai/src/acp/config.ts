import type { ConversationConfig, McpServer } from "../conversation/config.js";

export interface AgentConfig extends ConversationConfig {
  /** What the agent is to do. */
  prompt: string;
  /** The program and its arguments, as a list or as one line. No shell reads it. By default `ai.agent` in `.xe/config.yaml`. */
  command?: string | string[];
  /** Added to the agent's environment. */
  env?: Record<string, string>;
  /** What the agent is allowed when it asks: `Read`, `Write`, `Edit`, `Grep`, `Glob`, `Bash`, `WebFetch` or `Other`. */
  tools?: string[];
  /** MCP servers for the agent, by name. */
  mcpServers?: Record<string, McpServer>;
}
