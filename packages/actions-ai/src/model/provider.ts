import type { ConfigProblem, Machine } from "@catalyst/definition";
import { didYouMean } from "@catalyst/definition/kit";
import { MODELS } from "../pricing/models.js";
import { settingsOf } from "../settings.js";

/** OpenAI's two APIs. */
export type Api = "chat" | "responses";

export interface Provider {
  name: string;
  known: boolean;
  /** The step goes through the Claude Agent SDK. */
  viaAgent: boolean;
  baseUrl?: string;
  key?: string;
  /** The variable that the key is, or should be, in. */
  keyName?: string;
  needsKey: boolean;
  model?: string;
  /** The APIs to try, in order. A server that stands in for OpenAI may have only chat completions. */
  apis: Api[];
}

const MODEL_TOOLS = ["Read", "Write", "Edit", "Grep", "Glob", "Bash", "AskUserQuestion"];

const BUILT_IN = new Map([
  [
    "claude",
    {
      keys: ["ANTHROPIC_API_KEY"],
      address: "ANTHROPIC_BASE_URL",
      url: "https://api.anthropic.com",
      model: MODELS.claude.default,
    },
  ],
  [
    "openai",
    {
      keys: ["OPENAI_API_KEY"],
      address: "OPENAI_BASE_URL",
      url: "https://api.openai.com/v1",
      model: MODELS.openai.default,
    },
  ],
  [
    "gemini",
    {
      keys: ["GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"],
      address: "GOOGLE_GEMINI_BASE_URL",
      url: "https://generativelanguage.googleapis.com",
      model: MODELS.gemini.default,
    },
  ],
  ["ollama", { keys: ["OLLAMA_API_KEY"], address: "OLLAMA_HOST", url: "127.0.0.1", model: "llama3.2" }],
]);

/** The step's own choice wins over the project's, and that over the environment. */
export function chooseProvider(
  step: { provider?: string; model?: string },
  tools: string[],
  machine: Machine,
): Provider {
  const { env } = machine;
  const { providers = {} } = settingsOf(machine);
  const given = step.provider ?? defaultProvider(machine);
  const name = BUILT_IN.has(given.toLowerCase()) ? given.toLowerCase() : given;
  const builtIn = BUILT_IN.get(name);
  const own = Object.hasOwn(providers, name) ? providers[name] : undefined;
  const keys = own?.apiKeyEnv ? [own.apiKeyEnv] : (builtIn?.keys ?? []);
  const keyName = keys.find((variable) => env[variable]) ?? keys[0];
  const key = (keyName && env[keyName]) || undefined;
  const address = own?.baseUrl ?? ((builtIn && env[builtIn.address]) || undefined);
  const url = address ?? builtIn?.url;
  return {
    name,
    key,
    keyName,
    known: url !== undefined,
    viaAgent: name === "claude" && (tools.length > 0 || key === undefined),
    baseUrl: url && apiUrl(name, url),
    // A server of the user's own may well need none.
    needsKey: own?.apiKeyEnv !== undefined || name === "gemini" || (name === "openai" && address === undefined),
    apis: own?.api ? [own.api] : name !== "openai" || !key ? ["chat"] : address ? ["responses", "chat"] : ["responses"],
    model:
      step.model ?? configuredModel(name, machine) ?? ((name === "claude" && env.ANTHROPIC_MODEL) || builtIn?.model),
  };
}

/** `ai.model` belongs to the default provider alone. */
export function configuredModel(provider: string, machine: Machine): string | undefined {
  const { providers, model } = settingsOf(machine);
  return providers?.[provider]?.model ?? (provider === defaultProvider(machine) ? model : undefined);
}

export function providerProblems(provider: Provider, tools: string[], machine: Machine): ConfigProblem[] {
  const { name, known, key, keyName, needsKey, model } = provider;
  if (!known) {
    const names = [...new Set([...BUILT_IN.keys(), ...Object.keys(settingsOf(machine).providers ?? {})])];
    const advice = `Use one of ${names.join(", ")}, or give it a baseUrl under ai.providers in .xe/config.yaml.`;
    const message = `There is no AI provider "${name}".`;
    return [{ code: "AIProviderNotFound", message, guidance: didYouMean(name, names, advice) }];
  }
  const problems: ConfigProblem[] = tools
    .filter((tool) => !MODEL_TOOLS.includes(tool))
    .map((tool) => ({
      code: "AIToolNotFound",
      message: `The provider "${name}" has no tool "${tool}".`,
      guidance: didYouMean(tool, MODEL_TOOLS, `Its tools are ${MODEL_TOOLS.join(", ")}.`),
    }));
  if (needsKey && !key) {
    const message = `There is no key for the provider "${name}".`;
    problems.push({ code: "MissingDependency", message, guidance: `Set it with "export ${keyName}=…".` });
  }
  if (!model) {
    const guidance = `Give the step a model, or set ai.providers.${name}.model in .xe/config.yaml.`;
    problems.push({ code: "AIModelMissing", message: `No model is chosen for the provider "${name}".`, guidance });
  }
  return problems;
}

export function defaultProvider(machine: Machine): string {
  const set = [...BUILT_IN].find(([, { keys, address }]) => [...keys, address].some((name) => machine.env[name]));
  return settingsOf(machine).provider ?? set?.[0] ?? "claude";
}

/** Each vendor's own tools take an address without the API's version, and the AI SDK wants it with. */
function apiUrl(name: string, address: string): string {
  const url = address.trim().replace(/\/+$/, "");
  if (name === "gemini") return /\/v1\w*$/.test(url) ? url : `${url}/v1beta`;
  if (name !== "claude" && name !== "ollama") return url;
  const full = url.includes("://")
    ? url
    : `http://${url.replace(/^:/, "127.0.0.1:")}${/:\d+/.test(url) ? "" : ":11434"}`;
  return full.endsWith("/v1") ? full : `${full}/v1`;
}
