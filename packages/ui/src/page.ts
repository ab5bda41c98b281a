import { createHash } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { isCatalystError, isDiagnosticsError } from "@catalyst/definition";
import { isRecord, messageOf, parseJson, stringifyJson } from "@catalyst/definition/kit";
import { createApi } from "./api/api.js";
import { Background } from "./background.js";
import { SCRIPT, STYLE } from "./generated/page.js";
import type { PageServices, Visitor } from "./services.js";

type Reply = [status: number, body: unknown];

export interface Page {
  /** Without a visitor it answers 401, at its root with the page that asks for a token. */
  handle(request: IncomingMessage, response: ServerResponse, visitor: Visitor | undefined): Promise<void>;
  /** Interrupts the runs that it began. */
  close(): Promise<void>;
}

const LARGEST_BODY = 10_000_000;
const PAGE = `<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"><title>Catalyst</title><link rel="icon" href="data:,"><style>${STYLE}</style></head><body><script>${SCRIPT}</script></body></html>`;

export const sha256 = (text: string): Buffer => createHash("sha256").update(text).digest();
const HEADERS = {
  // Even markup that got into the page could run nothing and fetch nothing.
  "content-security-policy": `default-src 'none'; script-src 'sha256-${sha256(SCRIPT).toString("base64")}'; style-src 'sha256-${sha256(STYLE).toString("base64")}'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`,
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
};

/** The page and its API, for a server that has found out who is asking. */
export function createPage(services: PageServices, onWarning?: (message: string) => void): Page {
  const background = new Background((problem) => onWarning?.(messageOf(problem)));
  const api = createApi(services, background);

  async function answer(request: IncomingMessage, visitor: Visitor | undefined): Promise<Reply> {
    const [path, query] = (request.url ?? "/").split(/\?(.*)/s);
    if (request.method === "GET" && path === "/") return [visitor ? 200 : 401, PAGE];
    if (!visitor) return [401, { code: "SignInNeeded", message: "Sign in with your token." }];
    const route = api.get(`${request.method} ${path}`);
    if (!route) return [404, { code: "NotFound", message: "There is nothing here." }];
    if (request.method === "GET") return [200, await route(Object.fromEntries(new URLSearchParams(query)), visitor)];
    const fields =
      Number(request.headers["content-length"]) <= LARGEST_BODY
        ? await text(request)
            .then(parseJson)
            .catch(() => undefined)
        : undefined;
    return isRecord(fields)
      ? [200, await route(fields, visitor)]
      : [400, { code: "InvalidRequest", message: "Send a JSON object of up to 10 MB." }];
  }

  return {
    handle: async (request, response, visitor) => send(response, await answer(request, visitor).catch(refusalOf)),
    close: () => background.stop(),
  };
}

export function send(response: ServerResponse, [status, body]: Reply): void {
  const type = body === PAGE ? "text/html" : "application/json";
  response
    .writeHead(status, { ...HEADERS, "content-type": `${type}; charset=utf-8` })
    .end(body === PAGE ? PAGE : stringifyJson(body));
}

function refusalOf(error: unknown): Reply {
  if (isDiagnosticsError(error)) {
    const lines = error.diagnostics
      .filter(({ severity }) => severity === "error")
      .map(({ file, line, message }) => `${line ? `${file}:${line}: ` : ""}${message}`);
    return [409, { code: error.code, message: lines.join("\n") }];
  }
  if (!isCatalystError(error)) return [500, { code: "InternalError", message: messageOf(error) }];
  const status = error.code === "NotAllowed" ? 403 : error.code.endsWith("NotFound") ? 404 : 409;
  return [status, { ...error.toJSON(), secret: error.metadata?.secret }];
}
