import type { AIStepConfig, McpServer } from "../conversation/config.js";

export interface ClaudeConfig extends AIStepConfig {
  /** All that the agent may use, such as `Read`, `Bash` or `Bash(npm test:*)`. */
  tools?: string[];
  /**
   * The most replies of the model in one attempt.
   * @asType integer
   * @minimum 1
   */
  maxTurns?: number;
  /** MCP servers whose tools the agent may use, by name. */
  mcpServers?: Record<string, McpServer>;
}
