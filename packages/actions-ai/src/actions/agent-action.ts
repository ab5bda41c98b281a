import type { ActionContext, ConfigProblem, Machine, PlaybookActionResult } from "@catalyst/definition";
import { commandOf, commandProblems } from "../acp/command.js";
import { converse } from "../conversation/converse.js";
import { throwFirst } from "../conversation/errors.js";
import { ConversationAction, type ConversationConfig, type McpServer } from "./conversation-action.js";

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

/** Has any coding agent that speaks the Agent Client Protocol do a piece of work. */
export class AgentAction extends ConversationAction<AgentConfig> {
  static readonly primaryProperty = "prompt";

  static missing(config: AgentConfig, machine: Machine): ConfigProblem[] {
    return commandProblems(config, machine);
  }

  async execute(config: AgentConfig, context: ActionContext): Promise<PlaybookActionResult> {
    const command = commandOf(config.command, context);
    if (command.length === 0) throwFirst(commandProblems({}, context));
    const { AcpAgent } = await import("../acp/acp-agent.js");
    return converse(new AcpAgent(command, config, context), config, context);
  }
}
