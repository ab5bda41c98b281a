import type { Fetch } from "@catalyst/definition";
import type { JSONValue, LanguageModel } from "ai";
import type { Api, Provider } from "./provider.js";

/** Loads the one provider package that the step needs. */
export async function languageModel(
  { name, baseUrl: baseURL = "", key: apiKey, model = "" }: Provider,
  api: Api,
  client: Fetch | undefined,
): Promise<LanguageModel> {
  // The SDK passes an address and options, and never a `Request`.
  const connection = { baseURL, apiKey, fetch: client as typeof fetch | undefined };
  if (name === "claude") return (await import("@ai-sdk/anthropic")).createAnthropic(connection)(model);
  if (name === "gemini") return (await import("@ai-sdk/google")).createGoogleGenerativeAI(connection)(model);
  if (api === "responses" || (name === "openai" && apiKey)) {
    // Without a key of its own the SDK would look in this process's environment.
    const openai = (await import("@ai-sdk/openai")).createOpenAI({ ...connection, apiKey: apiKey ?? "none" });
    return openai[api](model);
  }
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({ ...connection, name, includeUsage: true, supportsStructuredOutputs: true })(model);
}

/** Each provider package reads its own entry. `strict` says that a schema meets OpenAI's rules for being enforced. */
export function providerOptions(
  effort: string | undefined,
  strict: boolean,
): Record<string, Record<string, JSONValue | undefined>> {
  return {
    anthropic: { effort, structuredOutputMode: "outputFormat" },
    google: effort ? { thinkingConfig: { thinkingLevel: effort } } : {},
    // The conversation is in the journal, so the provider need not keep it.
    openai: { reasoningEffort: effort, strictJsonSchema: strict, store: false },
    openaiCompatible: { reasoningEffort: effort, strictJsonSchema: strict },
  };
}
