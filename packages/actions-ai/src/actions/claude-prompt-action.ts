import type { ActionContext, ConfigProblem, Machine, PlaybookActionResult } from "@catalyst/definition";
import { problemsOf } from "../choice/problems.js";
import { runJob } from "../choice/run-job.js";
import type { ClaudeConfig } from "../claude/config.js";
import { FILE_TOOLS } from "../conversation/job.js";
import { ConversationAction } from "./conversation-action.js";

export interface ClaudePromptConfig extends ClaudeConfig {
  /** What the agent is to do. */
  prompt: string;
}

/** Has a Claude agent do a piece of work. By default it can read and write files, and has no shell. */
export class ClaudePromptAction extends ConversationAction<ClaudePromptConfig> {
  static readonly primaryProperty = "prompt";

  static missing(config: ClaudePromptConfig, machine: Machine): ConfigProblem[] {
    return problemsOf({ via: "sdk" }, { ...config, tools: config.tools ?? FILE_TOOLS }, machine);
  }

  execute(config: ClaudePromptConfig, context: ActionContext): Promise<PlaybookActionResult> {
    return runJob({ via: "sdk" }, { ...config, tools: config.tools ?? FILE_TOOLS }, context);
  }
}
