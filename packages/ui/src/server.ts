import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { CatalystError, isCatalystError, isDiagnosticsError } from "@catalyst/definition";
import { isRecord, messageOf, parseJson, stringifyJson } from "@catalyst/definition/kit";
import { createApi } from "./api.js";
import { Background } from "./background.js";
import { SCRIPT, STYLE } from "./generated/page.js";
import type { PageServices } from "./services.js";

const LARGEST_BODY = 10_000_000;
const PAGE = `<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"><title>Catalyst</title><link rel="icon" href="data:,"><style>${STYLE}</style></head><body><script>${SCRIPT}</script></body></html>`;

const sha256 = (text: string): Buffer => createHash("sha256").update(text).digest();
const HEADERS = {
  // Even markup that got into the page could run nothing and fetch nothing.
  "content-security-policy": `default-src 'none'; script-src 'sha256-${sha256(SCRIPT).toString("base64")}'; style-src 'sha256-${sha256(STYLE).toString("base64")}'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`,
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
};

/** Serves the page on loopback. Its `url` holds the token that every request needs. `close` interrupts the runs that it began. */
export async function serve(
  services: PageServices,
  { port = 0, onWarning }: { port?: number; onWarning?(message: string): void } = {},
): Promise<{ url: string; close(): Promise<void> }> {
  const token = randomBytes(24).toString("base64url");
  const background = new Background((problem) => onWarning?.(messageOf(problem)));
  const api = createApi(services, background);

  async function answer(request: IncomingMessage): Promise<[status: number, body: unknown]> {
    const { host = "", origin, "content-length": length } = request.headers;
    // Another site can point its own name at 127.0.0.1, and its pages can post here.
    const ours = ["127.0.0.1", "localhost"].some(
      (name) => host === new URL(`http://${name}:${request.socket.localPort}`).host,
    );
    if (!ours || (origin !== undefined && origin !== `http://${host}`))
      return [403, { code: "Forbidden", message: "Only the page itself may ask this." }];
    const { pathname, searchParams } = new URL(request.url ?? "/", `http://${host}`);
    if (!timingSafeEqual(sha256(searchParams.get("token") ?? ""), sha256(token))) {
      return [401, { code: "Unauthorized", message: 'Open the whole address that "catalyst ui" printed.' }];
    }
    if (request.method === "GET" && pathname === "/") return [200, PAGE];
    const route = api.get(`${request.method} ${pathname}`);
    if (!route) return [404, { code: "NotFound", message: "There is nothing here." }];
    if (request.method === "GET") return [200, await route(Object.fromEntries(searchParams))];
    const fields =
      Number(length) <= LARGEST_BODY
        ? await text(request)
            .then(parseJson)
            .catch(() => undefined)
        : undefined;
    return isRecord(fields)
      ? [200, await route(fields)]
      : [400, { code: "InvalidRequest", message: "Send a JSON object of up to 10 MB." }];
  }

  const server = createServer(async (request, response) => {
    const [status, body] = await answer(request).catch(refusalOf);
    const type = body === PAGE ? "text/html" : "application/json";
    response
      .writeHead(status, { ...HEADERS, "content-type": `${type}; charset=utf-8` })
      .end(body === PAGE ? PAGE : stringifyJson(body));
  });
  await new Promise<void>((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", resolve)).catch(
    (error: unknown) => {
      throw new CatalystError(
        `Port ${port} cannot be used: ${messageOf(error)}`,
        "PortUnavailable",
        "Choose another with --port, or leave it out.",
        error,
      );
    },
  );
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    async close() {
      await new Promise((resolve) => server.close(resolve).closeAllConnections());
      await background.stop();
    },
  };
}

function refusalOf(error: unknown): [number, unknown] {
  if (isDiagnosticsError(error)) {
    const lines = error.diagnostics
      .filter(({ severity }) => severity === "error")
      .map(({ file, line, message }) => `${line ? `${file}:${line}: ` : ""}${message}`);
    return [409, { code: error.code, message: lines.join("\n") }];
  }
  if (isCatalystError(error)) return [error.code.endsWith("NotFound") ? 404 : 409, error.toJSON()];
  return [500, { code: "InternalError", message: messageOf(error) }];
}
