import type { LanguageModel } from "ai";
import type { Provider } from "./provider.js";

/** Loads the one provider package that the step needs. */
export async function languageModel({
  name,
  baseUrl: baseURL = "",
  key: apiKey,
  model = "",
}: Provider): Promise<LanguageModel> {
  if (name === "claude") return (await import("@ai-sdk/anthropic")).createAnthropic({ baseURL, apiKey })(model);
  if (name === "gemini") return (await import("@ai-sdk/google")).createGoogleGenerativeAI({ baseURL, apiKey })(model);
  // Chat completions are what servers that stand in for OpenAI speak.
  if (name === "openai" && apiKey)
    return (await import("@ai-sdk/openai")).createOpenAI({ baseURL, apiKey }).chat(model);
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({ name, baseURL, apiKey, includeUsage: true })(model);
}
