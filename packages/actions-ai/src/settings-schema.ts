import type { JSONSchemaObject, SettingsSchema } from "@catalyst/definition";

const text = (description: string): JSONSchemaObject => ({ type: "string", description });
const price = (description: string): JSONSchemaObject => ({ type: "number", minimum: 0, description });
const closed = (properties: Record<string, JSONSchemaObject>): JSONSchemaObject => ({
  type: "object",
  properties,
  additionalProperties: false,
});

const agent = (description: string): JSONSchemaObject => ({
  enum: ["claude", "codex", "gemini", "opencode", "qwen"],
  description,
});
const size = (description: string): JSONSchemaObject => ({
  anyOf: [{ type: "string" }, { type: "object", additionalProperties: { type: "string" } }],
  description,
});

/** The sections of `.xe/config.yaml` that AI steps read. */
export function settingsSchema(): SettingsSchema {
  return {
    ai: {
      description: "What AI steps use where they do not say.",
      ...closed({
        provider: text("The provider of ai-prompt: claude, openai, gemini, ollama, or a name under providers."),
        model: text("That provider's model."),
        tools: { type: "array", items: { type: "string" }, description: "The tools of ai-prompt. None by default." },
        providers: {
          type: "object",
          description: "Settings by provider. A name of your own is a server that speaks OpenAI's chat completions.",
          additionalProperties: closed({
            baseUrl: text("The server's address."),
            apiKeyEnv: text("The name of the environment variable that holds the key."),
            model: text("The model."),
            api: { enum: ["chat", "responses"], description: "Which of OpenAI's APIs the server speaks." },
          }),
        },
        prices: {
          type: "object",
          description: "Dollars for a million tokens, by model. The Claude Agent SDK knows its own.",
          additionalProperties: {
            ...closed({ input: price("Read."), output: price("Written."), cachedInput: price("Read from the cache.") }),
            required: ["input", "output"],
          },
        },
        models: {
          description: "What a step means by a size: a model's name, or one for each agent or provider.",
          ...closed({ small: size("For model: small."), large: size("For model: large.") }),
        },
        use: agent("The agent of agent steps. By default the one that is installed."),
        fallback: {
          type: "array",
          description: "Who takes over an AI step that has no fallback of its own.",
          items: closed({
            use: agent("A coding agent."),
            provider: text("A provider, as for ai-prompt."),
            model: text("Its model."),
            effort: text("How hard it is to think."),
          }),
        },
        instructions: {
          type: "boolean",
          description: "Whether every AI step with tools gets the project's AGENTS.md or CLAUDE.md.",
        },
        agent: {
          anyOf: [{ type: "string" }, { type: "array", items: { type: "string" } }],
          description: "The command of agent steps, for an agent that use does not know.",
        },
        claudeSettings: {
          type: "array",
          items: { enum: ["user", "project", "local"] },
          default: ["user"],
          description:
            "The Claude Code settings that an agent loads. project brings CLAUDE.md and the project's hooks.",
        },
      }),
    },
  };
}
