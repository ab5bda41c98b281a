import type { ActionContext, ConfigProblem, Machine, PlaybookActionResult } from "@catalyst/definition";
import { problemsOf } from "../choice/problems.js";
import { runJob } from "../choice/run-job.js";
import type { ClaudeConfig } from "../claude/config.js";
import { placeholderHints } from "../markdown/hints.js";
import { findPlaybook, markdownPrompt, notFound } from "../markdown/prompt.js";
import { CONVERSATION_PROPERTIES, ConversationAction } from "./conversation-action.js";

export interface MarkdownConfig extends ClaudeConfig {
  /** The Markdown playbook. A path that begins with `./` or `../` starts beside the calling playbook. */
  path: string;
  /** Values for the playbook, whether or not it declares them. */
  inputs?: Record<string, unknown>;
}

const TOOLS = ["Read", "Write", "Edit", "Bash", "Grep", "Glob", "AskUserQuestion"];

/** Has a Claude agent follow a Markdown playbook. By default it has a shell. */
export class MarkdownAction extends ConversationAction<MarkdownConfig> {
  static readonly primaryProperty = "path";
  static override readonly properties = { ...CONVERSATION_PROPERTIES, path: "path" } as const;

  static missing(config: MarkdownConfig, machine: Machine): ConfigProblem[] {
    const { path, inputs } = config;
    const lacking = problemsOf({ via: "sdk" }, { ...config, tools: config.tools ?? TOOLS }, machine);
    const { cwd } = machine;
    if (cwd === undefined || /\{\{|:\/\//.test(path)) return lacking;
    const file = findPlaybook(path, { ...machine, cwd });
    if (file) return [...placeholderHints(file, inputs, machine), ...lacking];
    // An earlier step may yet write it.
    return [{ ...notFound(path).toJSON(), severity: "warning", at: ["path"] }, ...lacking];
  }

  async execute(config: MarkdownConfig, context: ActionContext): Promise<PlaybookActionResult> {
    const file = findPlaybook(config.path, context);
    if (!file) throw notFound(config.path);
    const prompt = markdownPrompt(file, config.inputs ?? {}, context);
    return runJob({ via: "sdk" }, { ...config, prompt, tools: config.tools ?? TOOLS, playbook: file }, context);
  }
}
