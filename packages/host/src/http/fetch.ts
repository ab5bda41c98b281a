import { type HostFetchOptions, isCatalystError } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { exchange } from "./exchange.js";
import { proxyFor } from "./proxy.js";
import { REDIRECTS, redirected, withoutCredentials } from "./redirect.js";
import { basicLogin, type HttpRequest } from "./request.js";
import { ACCEPTED_ENCODINGS, toResponse } from "./response.js";

/** As in curl. */
const MOST_REDIRECTS = 50;

/** undici's own `fetch` is a browser's: it refuses some ports, leaves out a Host header and adds headers of its own. */
export async function fetchLikeCurl(address: string | URL, options: HostFetchOptions): Promise<Response> {
  const { env = {}, holdsSecret = () => false, decompress = true, redirect = "follow" } = options;
  const signal = options.signal ?? undefined;
  let request = await firstRequest(address, options);
  const home = request.url.origin;
  let proxy: URL | undefined;
  try {
    for (let redirects = 0; ; redirects++) {
      const { url } = request;
      const headers = url.origin === home ? request.headers : withoutCredentials(request.headers, holdsSecret);
      proxy = proxyFor(url, env);
      const reply = await exchange({ ...request, headers }, proxy, signal);
      const [location] = [reply.headers.location].flat();
      if (!REDIRECTS.includes(reply.statusCode) || !location || redirect === "manual")
        return toResponse(reply, { url, redirected: redirects > 0, decompress });
      void reply.body.dump().catch(() => {});
      if (redirect === "error") throw new Error("it was redirected");
      if (redirects === MOST_REDIRECTS) throw new Error(`it was redirected more than ${MOST_REDIRECTS} times`);
      request = redirected(request, reply.statusCode, location);
    }
  } catch (error) {
    signal?.throwIfAborted();
    if (isCatalystError(error)) throw error;
    // SDKs know a failure of the network by this form.
    throw new TypeError("fetch failed", { cause: proxy ? namingProxy(error, proxy) : error });
  }
}

async function firstRequest(address: string | URL, options: HostFetchOptions): Promise<HttpRequest> {
  const { method = "GET", body, decompress = true } = options;
  const url = new URL(address);
  const headers = new Headers(options.headers);
  // A blob may be a file, which is read only as it is sent.
  const encoded = body === undefined || body === null || body instanceof Blob ? undefined : new Response(body);
  const defaults = {
    authorization: basicLogin(url),
    accept: "*/*",
    "user-agent": "catalyst",
    // A part of a compressed body cannot be unpacked.
    "accept-encoding": decompress && !headers.has("range") ? ACCEPTED_ENCODINGS : undefined,
    "content-type": body instanceof Blob ? body.type : encoded?.headers.get("content-type"),
  };
  for (const [name, value] of Object.entries(defaults)) if (value && !headers.has(name)) headers.set(name, value);
  const blob = body instanceof Blob ? body : await encoded?.blob();
  return { method: method.toUpperCase(), url, headers, body: blob };
}

function namingProxy(error: unknown, proxy: URL): Error {
  const { code, syscall } = error as NodeJS.ErrnoException;
  const message = `${messageOf(error).trim() || code} (through the proxy ${proxy.host})`;
  return Object.assign(new Error(message, { cause: error }), { code, syscall, proxy: proxy.hostname });
}
