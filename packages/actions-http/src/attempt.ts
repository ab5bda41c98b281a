import { type ActionContext, CatalystError, type Fetch, isCatalystError } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { type Reply, readReply, saveReply } from "./reply.js";
import type { HttpRequest } from "./request.js";

export interface Attempt {
  reply?: Reply;
  error?: CatalystError;
  /** Whether trying again could help. */
  transient?: boolean;
}

const PERMANENT = /^(ENOTFOUND|ERR_|Z_|UND_ERR_(ABORTED|INVALID_ARG))|CERT|SIGNATURE/;
const HINTS: Record<number, string> = {
  401: "Check the credentials.",
  403: "Check the credentials.",
  407: "Put the proxy's login into its address.",
};

/** Sends the request once. Throws only the reason of the step's own signal. */
export async function attempt(request: HttpRequest, context: ActionContext): Promise<Attempt> {
  const { method, url, headers, body, saveTo, label } = request;
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), request.timeout);
  const signal = AbortSignal.any([context.signal, stop.signal]);
  try {
    // An archive that is served as gzip is saved as the archive, unless the step itself asked for compression.
    const decompress = saveTo === undefined || headers.has("accept-encoding");
    const send: Fetch = context.fetch ?? fetch;
    const response = await send(url, { method, headers, body, signal, decompress });
    if (response.ok && saveTo !== undefined) return { reply: await saveReply(response, saveTo, context) };
    const reply = await readReply(response, label, context.limits.valueBytes);
    if (response.ok) return { reply };
    return { reply, error: statusError(reply, label), transient: reply.status === 429 || reply.status >= 500 };
  } catch (error) {
    context.signal.throwIfAborted();
    if (isCatalystError(error)) return { error };
    if (!stop.signal.aborted) return networkFailure(error, request);
    const message = `${label} did not finish within ${request.timeout} ms.`;
    return { error: new CatalystError(message, "HttpTimeout", 'Check the server, or raise the step\'s "timeout".') };
  } finally {
    clearTimeout(timer);
  }
}

function statusError({ status }: Reply, label: string): CatalystError {
  const hint = HINTS[status] ?? "Check the request and the server.";
  const guidance = `${hint} A handler finds the reply in $error.value.`;
  const error = new CatalystError(`${label} was answered with status ${status}.`, "HttpInvalidStatus", guidance);
  error.metadata = { status };
  return error;
}

function networkFailure(thrown: unknown, { url, label }: HttpRequest): Attempt {
  const cause = ((thrown as Error).cause ?? thrown) as NodeJS.ErrnoException & { proxy?: string };
  const code = typeof cause.code === "string" ? cause.code : "";
  // Without a code it is the client's own refusal, as of a redirect loop.
  const transient = code !== "" && !PERMANENT.test(code);
  const failure = (reason: string, kind: string, guidance: string): Attempt => ({
    error: new CatalystError(`${label} failed: ${reason}.`, kind, guidance, cause),
    transient,
  });
  if (cause.syscall === "getaddrinfo") {
    return failure(
      `the ${cause.proxy ? "proxy" : "host"}'s name was not found (${code})`,
      "HttpDnsError",
      `Check "${cause.proxy ?? url.hostname}" and the network.`,
    );
  }
  if (code.endsWith("_TIMEOUT")) return failure(messageOf(cause), "HttpTimeout", "Check the server and the network.");
  return failure(messageOf(cause).trim() || code, "HttpNetworkError", "Check the address, the server and the network.");
}
