import type { ActionContext, ConfigProblem, Machine, PlaybookActionResult } from "@catalyst/definition";
import { problemsOf } from "../choice/problems.js";
import { runJob } from "../choice/run-job.js";
import type { AIStepConfig } from "../conversation/config.js";
import { withContext } from "../model/context.js";
import { settingsOf } from "../settings.js";
import { ConversationAction } from "./conversation-action.js";

export interface AiPromptConfig extends AIStepConfig {
  /** What to ask. */
  prompt: string;
  /** `claude`, `openai`, `gemini`, `ollama`, or a name under `ai.providers` in `.xe/config.yaml`. */
  provider?: string;
  /** Who the model is to be: a title, or a whole system prompt. The playbook's owner by default. */
  role?: string;
  /** Values to go with the prompt, by name. A path that you write here stands for its file's text. */
  context?: Record<string, unknown>;
  /**
   * The longest reply.
   * @asType integer
   * @minimum 1
   */
  maxTokens?: number;
  /** The tools that the model may use. None by default. */
  tools?: string[];
  /**
   * The most replies of the model in one attempt, where it has tools.
   * @asType integer
   * @minimum 1
   */
  maxTurns?: number;
}

/** Asks a language model, and gives its answer. */
export class AiPromptAction extends ConversationAction<AiPromptConfig> {
  static readonly primaryProperty = "prompt";

  static missing(config: AiPromptConfig, machine: Machine): ConfigProblem[] {
    const tools = config.tools ?? settingsOf(machine).tools ?? [];
    return problemsOf({ via: "provider", provider: config.provider }, { ...config, tools }, machine);
  }

  async execute(config: AiPromptConfig, context: ActionContext): Promise<PlaybookActionResult> {
    const tools = config.tools ?? settingsOf(context).tools ?? [];
    const role = systemPrompt(config.role ?? context.playbook.owner);
    const prompt = withContext(config.prompt, config.context ?? {}, context);
    return runJob({ via: "provider", provider: config.provider }, { ...config, prompt, tools, role }, context);
  }
}

function systemPrompt(role: string | undefined): string {
  const text = role?.trim();
  if (!text) return "You are doing one step of an automated workflow.";
  const isTitle = !/[.!:\n]|^you\b/i.test(text);
  return isTitle ? `Your role is: ${text}. You are doing one step of an automated workflow.` : text;
}
