import { unescape as percentDecode } from "node:querystring";
import type { ActionContext } from "@catalyst/definition";
import { parseDuration } from "@catalyst/definition/kit";
import { bodyOf } from "./body.js";
import type { HttpBodyConfig } from "./config.js";
import { placeFor } from "./files.js";
import { headersOf } from "./headers.js";
import { parseUrl } from "./url.js";

const DEFAULT_TIMEOUT = 30_000;
/** A longer timer would fire at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

export interface HttpRequest {
  method: string;
  url: URL;
  headers: Headers;
  body: Blob | undefined;
  timeout: number;
  saveTo: string | undefined;
  /** For messages. It leaves out the query, where keys often travel. */
  label: string;
}

export async function buildRequest(
  method: string,
  config: HttpBodyConfig,
  context: ActionContext,
): Promise<HttpRequest> {
  const { saveTo } = config;
  const url = parseUrl(config.url);
  const headers = headersOf(config, context.logger);
  if ((url.username || url.password) && !headers.has("authorization")) {
    const login = `${percentDecode(url.username)}:${percentDecode(url.password)}`;
    headers.set("authorization", `Basic ${Buffer.from(login).toString("base64")}`);
  }
  url.username = url.password = "";
  const body = await bodyOf(config, headers.get("content-type") || undefined, context);
  if (body) headers.set("content-type", body.type);
  // A reply that cannot be kept is found out before the request has done its work.
  if (saveTo !== undefined) await placeFor(saveTo, context);
  const timeout = Math.ceil(parseDuration(config.timeout) ?? DEFAULT_TIMEOUT);
  return {
    method,
    url,
    headers,
    body: body?.content,
    timeout: Math.min(timeout || LONGEST_TIMER, LONGEST_TIMER),
    saveTo,
    label: `${method} ${url.origin}${url.pathname}`,
  };
}
