import type { Machine } from "@catalyst/definition";

export type AgentName = "claude" | "codex" | "gemini" | "opencode" | "qwen";

/** With neither `use` nor `provider`, it is the step's own agent with another model. */
export interface Fallback {
  /** A coding agent. */
  use?: AgentName;
  /** A provider, as for `ai-prompt`. */
  provider?: string;
  model?: string;
  effort?: string;
}

export interface ProviderSettings {
  baseUrl?: string;
  /** The name of the variable that holds the key. */
  apiKeyEnv?: string;
  model?: string;
  api?: "chat" | "responses";
}

/** The `ai` section of `.xe/config.yaml`. */
export interface AISettings {
  provider?: string;
  model?: string;
  tools?: string[];
  providers?: Record<string, ProviderSettings>;
  /** Dollars for a million tokens, by model. */
  prices?: Record<string, { input: number; output: number; cachedInput?: number }>;
  /** A model's name, or one for each agent or provider. */
  models?: Partial<Record<"small" | "large", string | Record<string, string>>>;
  use?: AgentName;
  agent?: string | string[];
  fallback?: Fallback[];
  instructions?: boolean;
  claudeSettings?: ("user" | "project" | "local")[];
}

export function settingsOf({ settings }: Pick<Machine, "settings">): AISettings {
  return (settings.ai ?? {}) as AISettings;
}
