import { type ActionContext, CatalystError, isCatalystError } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { type Reply, readReply } from "./reply.js";
import type { HttpRequest } from "./request.js";

export interface Attempt {
  reply?: Reply;
  error?: CatalystError;
  /** Whether trying again could help. */
  transient?: boolean;
}

const PERMANENT = /^(ENOTFOUND|ERR_|Z_)|CERT|SIGNATURE/;

/** Sends the request once. Throws only the reason of the step's own signal. */
export async function attempt(request: HttpRequest, context: ActionContext): Promise<Attempt> {
  const { method, url, headers, body, label } = request;
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), request.timeout);
  const signal = AbortSignal.any([context.signal, stop.signal]);
  try {
    // Node 20 cannot send a byte array a second time, as a 307 or 308 asks; it can a blob.
    const response = await fetch(url, { method, headers, body: body && new Blob([body]), signal });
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
  const hint = status === 401 || status === 403 ? "Check the credentials." : "Check the request and the server.";
  const guidance = `${hint} A handler finds the reply in $error.value.`;
  const error = new CatalystError(`${label} was answered with status ${status}.`, "HttpInvalidStatus", guidance);
  error.metadata = { status };
  return error;
}

function networkFailure(thrown: unknown, { url, label }: HttpRequest): Attempt {
  const cause = ((thrown as Error).cause ?? thrown) as NodeJS.ErrnoException;
  const { code = "" } = cause;
  // Without a code it is fetch's own refusal, as of a redirect loop.
  const transient = code !== "" && !PERMANENT.test(code);
  const failure = (reason: string, kind: string, guidance: string): Attempt => ({
    error: new CatalystError(`${label} failed: ${reason}.`, kind, guidance, cause),
    transient,
  });
  if (cause.syscall === "getaddrinfo") {
    return failure(
      `the host's name was not found (${code})`,
      "HttpDnsError",
      `Check "${url.hostname}" and the network.`,
    );
  }
  if (code.endsWith("_TIMEOUT")) return failure(messageOf(cause), "HttpTimeout", "Check the server and the network.");
  return failure(messageOf(cause).trim() || code, "HttpNetworkError", "Check the address, the server and the network.");
}
