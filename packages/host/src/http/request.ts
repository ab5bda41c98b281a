import { unescape as percentDecode } from "node:querystring";

/** What is sent to one address. A redirect makes another. */
export interface HttpRequest {
  method: string;
  url: URL;
  headers: Headers;
  /** A blob can be read again, as a redirect may ask. */
  body: Blob | undefined;
}

/** The login in an address, as the value of an authorization header. */
export function basicLogin({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(`${percentDecode(username)}:${percentDecode(password)}`).toString("base64")}`;
}

/** An address for a message. It leaves out the login and the query, where keys often travel. */
export function shown({ protocol, host, pathname }: URL): string {
  return `${protocol}//${host}${pathname}`;
}
