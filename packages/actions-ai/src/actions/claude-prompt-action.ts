import type { ActionContext, ConfigProblem, Machine, PlaybookActionResult } from "@catalyst/definition";
import { ClaudeAgent } from "../claude/claude-agent.js";
import { claudeProblems } from "../claude/sdk.js";
import { converse } from "../conversation/converse.js";
import { ConversationAction, type ConversationConfig, type McpServer } from "./conversation-action.js";

export interface ClaudeConfig extends ConversationConfig {
  /** All that the agent may use, such as `Read`, `Bash` or `Bash(npm test:*)`. */
  tools?: string[];
  /** A model's name or alias. By default the project's, or else Claude Code's own. */
  model?: string;
  /**
   * The most replies of the model in one attempt.
   * @asType integer
   * @minimum 1
   */
  maxTurns?: number;
  /** MCP servers whose tools the agent may use, by name. */
  mcpServers?: Record<string, McpServer>;
}

export interface ClaudePromptConfig extends ClaudeConfig {
  /** What the agent is to do. */
  prompt: string;
}

const FILE_TOOLS = ["Read", "Write", "Edit", "Grep", "Glob", "AskUserQuestion"];

/** Has a Claude agent do a piece of work. By default it can read and write files, and has no shell. */
export class ClaudePromptAction extends ConversationAction<ClaudePromptConfig> {
  static readonly primaryProperty = "prompt";

  static missing(_config: ClaudePromptConfig, machine: Machine): ConfigProblem[] {
    return claudeProblems(machine);
  }

  execute(config: ClaudePromptConfig, context: ActionContext): Promise<PlaybookActionResult> {
    return converse(new ClaudeAgent({ ...config, tools: config.tools ?? FILE_TOOLS }, context), config, context);
  }
}
