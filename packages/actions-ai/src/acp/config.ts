import type { AIStepConfig, McpServer } from "../conversation/config.js";
import type { AgentName } from "../settings.js";

export interface AgentConfig extends AIStepConfig {
  /** What the agent is to do. */
  prompt: string;
  /** The agent. By default `ai.use` or `ai.agent` in `.xe/config.yaml`, or else the one that is installed. */
  use?: AgentName;
  /** Any other agent: the program and its arguments, as a list or as one line. No shell reads it. */
  command?: string | string[];
  /** Added to the agent's environment. */
  env?: Record<string, string>;
  /** All that the agent may use, of `Read`, `Write`, `Edit`, `Grep`, `Glob`, `Bash`, `WebFetch`, `WebSearch`, `AskUserQuestion` and `Other`. */
  tools?: string[];
  /** MCP servers for the agent, by name. */
  mcpServers?: Record<string, McpServer>;
}
