import type { Fetch } from "@catalyst/definition";
import type { LanguageModel } from "ai";
import type { Provider } from "./provider.js";

/** Loads the one provider package that the step needs. */
export async function languageModel(
  { name, baseUrl: baseURL = "", key: apiKey, model = "" }: Provider,
  client: Fetch | undefined,
): Promise<LanguageModel> {
  // The SDK passes an address and options, and never a `Request`.
  const connection = { baseURL, apiKey, fetch: client as typeof fetch | undefined };
  if (name === "claude") return (await import("@ai-sdk/anthropic")).createAnthropic(connection)(model);
  if (name === "gemini") return (await import("@ai-sdk/google")).createGoogleGenerativeAI(connection)(model);
  // Chat completions are what servers that stand in for OpenAI speak.
  if (name === "openai" && apiKey) return (await import("@ai-sdk/openai")).createOpenAI(connection).chat(model);
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({ ...connection, name, includeUsage: true })(model);
}
