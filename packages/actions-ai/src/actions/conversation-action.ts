import type {
  ActionContext,
  ConfigProblem,
  PlaybookAction,
  PlaybookActionDependencies,
  PlaybookActionResult,
  PropertyKind,
  Shape,
} from "@catalyst/definition";
import { stringifyJson } from "@catalyst/definition/kit";
import type { AnswerConfig } from "../conversation/config.js";
import { foreignBlockHints } from "../conversation/foreign-blocks.js";

const KEYS = [
  "ANTHROPIC_API_KEY",
  "ANTHROPIC_AUTH_TOKEN",
  "CLAUDE_CODE_OAUTH_TOKEN",
  "OPENAI_API_KEY",
  "GEMINI_API_KEY",
  "GOOGLE_API_KEY",
  "GOOGLE_GENERATIVE_AI_API_KEY",
  "OLLAMA_API_KEY",
];

export const CONVERSATION_PROPERTIES: Record<string, PropertyKind> = {
  inactivityTimeout: "duration",
  "outputs.*": "path",
};

/** What all AI actions share. The engine sends a failed gate back to one, holds it to budgets, and resumes it. */
export abstract class ConversationAction<TConfig extends AnswerConfig> implements PlaybookAction<TConfig> {
  static readonly agent = true;
  static readonly properties = CONVERSATION_PROPERTIES;
  static readonly dependencies: PlaybookActionDependencies = {
    env: KEYS.map((name) => ({ name, required: false, secret: true })),
  };

  static async check({ schema, prompt }: AnswerConfig & { prompt?: unknown }): Promise<ConfigProblem[]> {
    const hints = foreignBlockHints(String(prompt ?? ""), ["prompt"]);
    if (!isWrittenOut(schema)) return hints;
    return [...hints, ...(await import("../conversation/schema.js")).schemaProblems(schema)];
  }

  static shapeOf({ schema, return: wanted }: AnswerConfig): Shape {
    if (schema === undefined) return wanted === undefined ? { type: "string" } : {};
    return isWrittenOut(schema) ? schema : {};
  }

  readonly takesBigIntegers = true;

  abstract execute(config: TConfig, context: ActionContext): Promise<PlaybookActionResult>;

  /** `execute` finds the conversation in the step's progress and goes on with it, so it may always be called again. */
  async recover(): Promise<undefined> {
    return undefined;
  }
}

function isWrittenOut(schema: unknown): schema is Record<string, unknown> {
  return typeof schema === "object" && !/"[^"]*\{\{/.test(stringifyJson(schema));
}
