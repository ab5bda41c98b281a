// The hosted models that Catalyst chooses by itself, and list prices as of December 2026. A test fails when an installed
// SDK no longer lists one of them.

/** Dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  cachedInput?: number;
  /** The price of a request with more input than `above` tokens. */
  long?: Price & { above: number };
}

export const MODELS = {
  claude: { default: "claude-sonnet-5-5", small: "claude-haiku-5-5", large: "claude-opus-5-5" },
  openai: { default: "gpt-6.1-terra", small: "gpt-6-luna", large: "gpt-6.1-sol" },
  gemini: { default: "gemini-3.8-flash", small: "gemini-3.5-flash-lite", large: "gemini-3.1-pro-preview" },
};

export const PRICES: Record<keyof typeof MODELS, Record<string, Price>> = {
  claude: {
    "claude-haiku-4-5": { input: 1, output: 5, cachedInput: 0.1 },
    "claude-haiku-5-5": {
      input: 0.1,
      output: 0.5,
      cachedInput: 0.01,
      long: { above: 100_000, input: 0.5, output: 2.5, cachedInput: 0.05 },
    },
    "claude-sonnet-4-6": { input: 3, output: 15, cachedInput: 0.3 },
    "claude-sonnet-5": { input: 2, output: 10, cachedInput: 0.2 },
    "claude-sonnet-5-5": { input: 2, output: 10, cachedInput: 0.1 },
    "claude-opus-5": { input: 5, output: 25, cachedInput: 0.5 },
    "claude-opus-5-5": { input: 4, output: 20, cachedInput: 0.2 },
  },
  openai: {
    "gpt-6-luna": {
      input: 0.1,
      output: 0.5,
      cachedInput: 0.01,
      long: { above: 272_000, input: 0.2, output: 0.75, cachedInput: 0.02 },
    },
    "gpt-6.1-terra": {
      input: 1,
      output: 5,
      cachedInput: 0.05,
      long: { above: 272_000, input: 2, output: 7.5, cachedInput: 0.1 },
    },
    "gpt-6.1-sol": {
      input: 2,
      output: 10,
      cachedInput: 0.1,
      long: { above: 272_000, input: 4, output: 15, cachedInput: 0.2 },
    },
    "gpt-6-astra": {
      input: 10,
      output: 50,
      cachedInput: 1,
      long: { above: 272_000, input: 20, output: 75, cachedInput: 2 },
    },
  },
  gemini: {
    "gemini-3.5-flash-lite": { input: 0.3, output: 2.5, cachedInput: 0.03 },
    "gemini-3.8-flash": { input: 0.75, output: 3.75, cachedInput: 0.075 },
    "gemini-3.1-pro-preview": {
      input: 2,
      output: 12,
      cachedInput: 0.2,
      long: { above: 200_000, input: 4, output: 18, cachedInput: 0.4 },
    },
  },
};
