import type { Machine } from "@catalyst/definition";

export interface ProviderSettings {
  baseUrl?: string;
  /** The name of the variable that holds the key. */
  apiKeyEnv?: string;
  model?: string;
}

/** The `ai` section of `.xe/config.yaml`. */
export interface AISettings {
  provider?: string;
  model?: string;
  tools?: string[];
  providers?: Record<string, ProviderSettings>;
  /** Dollars for a million tokens, by model. */
  prices?: Record<string, { input: number; output: number; cachedInput?: number }>;
  agent?: string | string[];
  claudeSettings?: ("user" | "project" | "local")[];
}

export function settingsOf({ settings }: Pick<Machine, "settings">): AISettings {
  return (settings.ai ?? {}) as AISettings;
}
