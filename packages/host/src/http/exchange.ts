import { addAbortListener } from "node:events";
import { unescape as percentDecode } from "node:querystring";
import type { Dispatcher } from "undici";
import { basicLogin, type HttpRequest } from "./request.js";

/** Only the caller's signal limits a reply. undici would give up after five minutes. */
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };
/** As in curl. */
const CONNECTING = { timeout: 300_000 };

/** Each keeps its connections for later requests. They are keyed by the proxy that they tunnel through. */
const dispatchers = new Map<string, Promise<Dispatcher>>();

/** Sends one request, and resolves once the reply's headers have come. */
export async function exchange(
  { method, url, headers: given, body }: HttpRequest,
  proxy: URL | undefined,
  signal: AbortSignal | undefined,
): Promise<Dispatcher.ResponseData> {
  const headers: Record<string, string> = { host: url.host, ...Object.fromEntries(given) };
  if (body) headers["content-length"] = String(body.size);
  // `search` would leave out a `?` with nothing after it.
  const path = url.pathname + (/^[^?#]*(\?[^#]*)/.exec(url.href)?.[1] ?? "");

  // A proxy is asked for plain HTTP by its whole address, since many refuse a tunnel to any port but 443.
  const forwarder = url.protocol === "http:" && proxy?.protocol.startsWith("http") ? proxy : undefined;
  const proxyLogin = forwarder && basicLogin(forwarder);
  if (proxyLogin) headers["proxy-authorization"] ??= proxyLogin;
  const dispatcher = await dispatcherFor(forwarder ? undefined : proxy);
  const reply = dispatcher.request({
    ...NO_TIMEOUTS,
    origin: (forwarder ?? url).origin,
    path: forwarder ? url.origin + path : path,
    method,
    headers,
    // undici takes any async iterable, which its types leave out.
    body: body?.size ? (body.stream() as unknown as Dispatcher.RequestOptions["body"]) : undefined,
    signal,
  });
  if (!signal) return reply;
  // undici heeds a signal only once it has connected.
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason));
    reply.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}

function dispatcherFor(tunnel: URL | undefined): Promise<Dispatcher> {
  const key = tunnel?.href ?? "";
  if (!dispatchers.has(key)) dispatchers.set(key, createDispatcher(tunnel));
  return dispatchers.get(key) as Promise<Dispatcher>;
}

async function createDispatcher(tunnel: URL | undefined): Promise<Dispatcher> {
  const { Agent, buildConnector, Pool, ProxyAgent } = await import("undici");
  if (!tunnel) {
    const connect = buildConnector(CONNECTING);
    // A certificate has to fit the host that is connected to, and not the one in a Host header.
    return new Agent({ connect: (options, done) => connect({ ...options, servername: undefined }, done) });
  }
  const socksLogin = { username: percentDecode(tunnel.username), password: percentDecode(tunnel.password) };
  return new ProxyAgent({
    ...(tunnel.protocol === "socks5:" ? socksLogin : { token: basicLogin(tunnel), proxyTls: CONNECTING }),
    uri: `${tunnel.protocol}//${tunnel.host}`,
    requestTls: CONNECTING,
    clientFactory: (origin, options) => new Pool(origin, { ...options, ...NO_TIMEOUTS }),
  });
}
