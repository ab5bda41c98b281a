import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import { messageOf, parseJson, stringifyJson, textFromBytes } from "@catalyst/definition/kit";

export type Reply = [status: number, body: object, headers?: OutgoingHttpHeaders];

/** Turns a request down. */
export class Rejection extends Error {
  readonly reply: Reply;

  constructor(status: number, code: string, message: string, headers?: OutgoingHttpHeaders) {
    super(message);
    this.reply = [status, { code, message }, headers];
  }
}

export function unauthorized(message: string): Rejection {
  return new Rejection(401, "Unauthorized", message, { "www-authenticate": "Bearer" });
}

export function send(response: ServerResponse, [status, body, headers]: Reply): void {
  const own = { "content-type": "application/json; charset=utf-8", "cache-control": "no-store" };
  response.writeHead(status, { ...own, "x-content-type-options": "nosniff", ...headers }).end(stringifyJson(body));
}

export function headerOf({ headers }: IncomingMessage, name: string): string | undefined {
  return [headers[name]].flat()[0] || undefined;
}

export function bearerOf(request: IncomingMessage): string | undefined {
  return /^Bearer +(\S+) *$/i.exec(request.headers.authorization ?? "")?.[1];
}

/** What comes past the limit is read and dropped, so that the sender gets the reply and no broken connection. */
export function readBody(request: IncomingMessage, limit: number): Promise<Buffer> {
  const tooLarge = (): Rejection => new Rejection(413, "BodyTooLarge", `The body is larger than ${limit} bytes.`);
  if (Number(request.headers["content-length"]) > limit) return Promise.reject(tooLarge());
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= limit) chunks.push(chunk);
      else if (chunks.splice(0).length > 0 || size === chunk.length) reject(tooLarge());
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
    request.on("error", () => reject(new Rejection(400, "InvalidRequest", "The body was cut short.")));
  });
}

export function jsonOf(body: Uint8Array): unknown {
  try {
    return parseJson(textFromBytes(body));
  } catch (error) {
    throw new Rejection(400, "InvalidRequest", `The body is not JSON: ${messageOf(error)}`);
  }
}
