import { CatalystError, type Logger, textOf } from "@catalyst/definition";
import type { HttpBodyConfig } from "./config.js";

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
/** The client sets these from the body and the connection; a wrong one would cut a body short or hang. */
const FRAMING = /^(content-length|transfer-encoding|keep-alive|upgrade|expect)$/i;

export function headersOf({ headers: written = {}, contentType }: HttpBodyConfig, logger: Logger): Headers {
  const headers = new Headers();
  for (const [name, value] of Object.entries(written)) {
    const text = headerValue(name, textOf(value));
    if (FRAMING.test(name)) logger.warning(`The header "${name}" is left out, since the client frames the request.`);
    else headers.append(name, text);
  }
  if (contentType) headers.set("content-type", headerValue("Content-Type", contentType));
  return headers;
}

/** Throws if a header cannot carry `text`. No message shows it, since it may be a token. */
export function headerValue(name: string, text: string): string {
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
  return value;
}
