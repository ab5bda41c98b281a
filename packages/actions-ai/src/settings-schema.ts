import type { JSONSchemaObject, SettingsSchema } from "@catalyst/definition";

const text = (description: string): JSONSchemaObject => ({ type: "string", description });
const price = (description: string): JSONSchemaObject => ({ type: "number", minimum: 0, description });
const closed = (properties: Record<string, JSONSchemaObject>): JSONSchemaObject => ({
  type: "object",
  properties,
  additionalProperties: false,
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
        agent: {
          anyOf: [{ type: "string" }, { type: "array", items: { type: "string" } }],
          description: "The command of agent steps.",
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
