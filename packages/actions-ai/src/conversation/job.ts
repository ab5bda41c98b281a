import type { AIStepConfig, McpServer } from "./config.js";

export const FILE_TOOLS = ["Read", "Write", "Edit", "Grep", "Glob", "AskUserQuestion"];

/** What a step wants done, in the same words for whoever does it. */
export interface Job extends AIStepConfig {
  tools: string[];
  /** The step lists none. */
  toolsByDefault?: boolean;
  /** Who the model is to be. Where there are no tools, it takes the place of an agent's own system prompt. */
  role?: string;
  maxTurns?: number;
  maxTokens?: number;
  mcpServers?: Record<string, McpServer>;
  env?: Record<string, string>;
  /** The Markdown playbook that it follows. */
  playbook?: string;
}
