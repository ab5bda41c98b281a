import type { ActionContext, ConfigProblem, Machine, PlaybookActionResult } from "@catalyst/definition";
import type { AgentConfig } from "../acp/config.js";
import { problemsOf } from "../choice/problems.js";
import { runJob } from "../choice/run-job.js";
import { FILE_TOOLS } from "../conversation/job.js";
import { ConversationAction } from "./conversation-action.js";

/** Has a coding agent do a piece of work: Claude Code, Codex, Gemini CLI, OpenCode, Qwen Code, or any other that speaks the Agent Client Protocol. */
export class AgentAction extends ConversationAction<AgentConfig> {
  static readonly primaryProperty = "prompt";

  static missing(config: AgentConfig, machine: Machine): ConfigProblem[] {
    return problemsOf({ via: "agent", use: config.use, command: config.command }, withTools(config), machine);
  }

  execute(config: AgentConfig, context: ActionContext): Promise<PlaybookActionResult> {
    return runJob({ via: "agent", use: config.use, command: config.command }, withTools(config), context);
  }
}

function withTools(config: AgentConfig): AgentConfig & { tools: string[]; toolsByDefault: boolean } {
  return { ...config, tools: config.tools ?? FILE_TOOLS, toolsByDefault: config.tools === undefined };
}
