import type { ActionContext, ConfigProblem, Machine, PlaybookActionResult } from "@catalyst/definition";
import { ClaudeAgent } from "../claude/claude-agent.js";
import type { ClaudeConfig } from "../claude/config.js";
import { claudeProblems } from "../claude/sdk.js";
import { runAgent } from "../conversation/run-agent.js";
import { ConversationAction } from "./conversation-action.js";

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
    return runAgent(new ClaudeAgent({ ...config, tools: config.tools ?? FILE_TOOLS }, context), config, context);
  }
}
