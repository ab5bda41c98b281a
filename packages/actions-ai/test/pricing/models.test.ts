import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { MODELS, PRICES } from "../../src/pricing/models.js";
import { costOf } from "../../src/pricing/prices.js";

const installed = (path: string) => readFileSync(new URL(`../../node_modules/${path}`, import.meta.url), "utf8");

/** Where each SDK lists the models that it knows. Anthropic's own also drops one when it is retired. */
const LISTS = [
  ["claude", "@anthropic-ai/sdk/resources/messages/messages.d.ts", "Model"],
  ["claude", "@ai-sdk/anthropic/dist/index.d.ts", "AnthropicMessagesModelId"],
  ["openai", "@ai-sdk/openai/dist/index.d.ts", "OpenAIResponsesModelId"],
  ["gemini", "@ai-sdk/google/dist/index.d.ts", "GoogleGenerativeAIModelId"],
] as const;

test.each(LISTS)("every %s model that has a price is still listed in %s", (provider, file, type) => {
  const listed = new RegExp(`type ${type} = (.*)`).exec(installed(file))?.[1].match(/[\w.-]+/g);
  expect(listed).toEqual(expect.arrayContaining(Object.keys(PRICES[provider])));
  expect(Object.keys(PRICES[provider])).toEqual(expect.arrayContaining(Object.values(MODELS[provider])));
});

test("cached tokens and a long request have their own prices", () => {
  const price = { input: 2, output: 10, cachedInput: 1, long: { above: 1e6, input: 4, output: 20 } };
  expect(costOf({ input: 1e6, cached: 5e5, output: 1e5 }, price)).toBe(2.5);
  expect(costOf({ input: 2e6, cached: 0, output: 1e5 }, price)).toBe(10);
});
