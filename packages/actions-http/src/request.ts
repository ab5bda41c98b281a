import { unescape as percentDecode } from "node:querystring";
import { CatalystError, textOf } from "@catalyst/definition";
import { isRecord, parseDuration } from "@catalyst/definition/kit";
import type { HttpBodyConfig } from "./config.js";

const DEFAULT_TIMEOUT = 30_000;
/** A longer timer would fire at once. */
const LONGEST_TIMER = 2 ** 31 - 1;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
/** The client sets these from the body and the connection; a wrong one would cut a body short or hang. */
const FRAMING = /^(content-length|transfer-encoding|keep-alive|upgrade|expect)$/i;

export interface HttpRequest {
  method: string;
  url: URL;
  headers: Headers;
  body: Uint8Array | undefined;
  timeout: number;
  /** For messages. It leaves out the query, where keys often travel. */
  label: string;
}

export function buildRequest(method: string, config: HttpBodyConfig): HttpRequest {
  const url = parseUrl(config.url);
  const headers = new Headers();
  for (const [name, value] of Object.entries(config.headers ?? {})) setHeader(headers, name, textOf(value));
  if (config.contentType) setHeader(headers, "Content-Type", config.contentType);
  if ((url.username || url.password) && !headers.has("authorization")) {
    const login = `${percentDecode(url.username)}:${percentDecode(url.password)}`;
    headers.set("authorization", `Basic ${Buffer.from(login).toString("base64")}`);
  }
  url.username = url.password = "";
  const body = config.body === undefined || config.body === null ? undefined : bodyText(config.body, headers);
  return {
    method,
    url,
    headers,
    body: body === undefined ? undefined : Buffer.from(body),
    timeout: Math.min(Math.ceil(parseDuration(config.timeout) ?? DEFAULT_TIMEOUT), LONGEST_TIMER),
    label: `${method} ${url.origin}${url.pathname}`,
  };
}

function parseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  const shown = JSON.stringify(text.replace(/[^/]*@|\?.*/gs, "…").slice(0, 200));
  throw new CatalystError(
    `${shown} is not an HTTP address.`,
    "HttpInvalidUrl",
    'Begin it with "https://" or "http://".',
  );
}

/** No message shows the value, which may be a token. */
function setHeader(headers: Headers, name: string, text: string): void {
  if (!HEADER_NAME.test(name)) {
    const guidance = "Use letters, digits and hyphens.";
    throw new CatalystError(`${JSON.stringify(name)} cannot be a header's name.`, "HttpInvalidHeader", guidance);
  }
  // A command's output ends in a line break, which is no part of the value.
  const value = text.trim();
  if (/[^\t -~\xa0-\xff]/.test(value)) {
    const message = `The header "${name}" holds a line break, or another character that a header cannot carry.`;
    throw new CatalystError(message, "HttpInvalidHeader", "Encode the value, or send it in the body.");
  }
  if (!FRAMING.test(name)) headers.set(name, value);
}

function bodyText(body: unknown, headers: Headers): string {
  const type = headers.get("content-type");
  if (!type) headers.set("content-type", typeof body === "string" ? "text/plain; charset=utf-8" : "application/json");
  if (typeof body === "string") return body;
  if (!isRecord(body) || !/^application\/x-www-form-urlencoded/i.test(type ?? "")) return JSON.stringify(body);
  const form = new URLSearchParams();
  for (const [name, value] of Object.entries(body)) for (const item of [value].flat()) form.append(name, textOf(item));
  return form.toString();
}
