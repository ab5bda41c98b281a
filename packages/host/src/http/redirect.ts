import { CatalystError } from "@catalyst/definition";
import { type HttpRequest, shown } from "./request.js";

export const REDIRECTS = [301, 302, 303, 307, 308];

const CREDENTIAL = /auth|key|token|secret|cookie|session|pass|pwd|credential|sig|jwt|bearer|csrf|xsrf|otp|access/;

/** The request that a redirect asks for. Throws if what was written would not arrive. */
export function redirected(request: HttpRequest, status: number, location: string): HttpRequest {
  const { method, url: from } = request;
  const refusal = (reason: string, guidance: string): CatalystError =>
    Object.assign(
      new CatalystError(
        `${method} ${shown(from)} was answered with ${status}, ${reason}.`,
        "HttpRedirectRefused",
        guidance,
      ),
      { metadata: { status } },
    );
  // A header arrives as one character for each byte.
  const address = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`);
  const url = URL.canParse(address, from.href) ? new URL(address, from) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:")
    throw refusal("which leads to no HTTP address", "Check the server.");

  if (method === "POST" && (status === 301 || (status === 302 && isSamePage(from, url)))) {
    const guidance = "Send it to that address. Following this redirect would make it a GET without its body.";
    throw refusal(`and has moved to ${shown(url)}`, guidance);
  }
  const showsResult = (status === 303 && method !== "HEAD") || (status === 302 && method === "POST");
  if (!showsResult) return { ...request, url };
  const headers = new Headers([...request.headers].filter(([name]) => !name.startsWith("content-")));
  return { method: "GET", url, headers, body: undefined };
}

/** After a POST, a 302 mostly leads to its result. One to the same path, as from http to https, says that it moved. */
function isSamePage(from: URL, to: URL): boolean {
  const [before, after] = [from, to].map(({ pathname }) => pathname.replace(/\/$/, ""));
  return before === after && from.search === to.search && (from.origin !== to.origin || from.pathname !== to.pathname);
}

/** The headers that may go to another origin than the one that they were written for. */
export function withoutCredentials(headers: Headers, holdsSecret: (text: string) => boolean): Headers {
  return new Headers(
    [...headers].filter(([name, value]) => name !== "host" && !CREDENTIAL.test(name) && !holdsSecret(value)),
  );
}
