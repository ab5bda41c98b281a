import type { ActionContext, ConfigProblem, Machine, PlaybookActionResult } from "@catalyst/definition";
import { commandOf, commandProblems } from "../acp/command.js";
import type { AgentConfig } from "../acp/config.js";
import { throwFirst } from "../conversation/errors.js";
import { runAgent } from "../conversation/run-agent.js";
import { ConversationAction } from "./conversation-action.js";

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
    return runAgent(new AcpAgent(command, config, context), config, context);
  }
}
