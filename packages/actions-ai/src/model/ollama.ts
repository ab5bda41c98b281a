import type { ActionContext } from "@catalyst/definition";
import { valueAt } from "../presets/own-settings.js";
import type { Provider } from "./provider.js";

const DEFAULT_CONTEXT = 4096;
/** No context is smaller, so a shorter prompt needs no question to the server. */
const ALWAYS_FITS = 1024;
const CHARACTERS_PER_TOKEN = 4;

/** Ollama cuts a prompt that is longer than its context, and does not say so. Gives the warning, if one is due. */
export async function contextWarning(
  characters: number,
  provider: Provider,
  context: ActionContext,
): Promise<string | undefined> {
  const tokens = Math.round(characters / CHARACTERS_PER_TOKEN);
  if (tokens <= ALWAYS_FITS) return undefined;
  const size = (await contextSize(provider, context)) || Number(context.env.OLLAMA_CONTEXT_LENGTH) || DEFAULT_CONTEXT;
  if (tokens <= size) return undefined;
  return `The prompt has about ${tokens} tokens, and Ollama's context for ${provider.model} holds ${size}, so Ollama will cut it silently. Start Ollama with a larger OLLAMA_CONTEXT_LENGTH, or set the model's num_ctx.`;
}

/** That of the model as it is loaded, or else as it is defined. */
async function contextSize({ baseUrl = "", model, key }: Provider, context: ActionContext): Promise<number> {
  const ask = async (path: string, body?: object): Promise<unknown> => {
    const response = await (context.fetch ?? fetch)(baseUrl.replace(/v1$/, `api/${path}`), {
      headers: key ? { authorization: `Bearer ${key}` } : {},
      signal: AbortSignal.timeout(5000),
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
    return response.json();
  };
  const [running, shown] = await Promise.all(
    [ask("ps"), ask("show", { model })].map((reply) => reply.catch(() => undefined)),
  );
  const loaded = [valueAt(running, "models")]
    .flat()
    .find((one) => [model, `${model}:latest`].includes(String(valueAt(one, "name"))));
  return Number(
    valueAt(loaded, "context_length") ?? /^num_ctx\s+(\d+)/m.exec(String(valueAt(shown, "parameters")))?.[1],
  );
}
