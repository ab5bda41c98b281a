import { type ActionContext, CatalystError, type UnusableValue, unusableValue } from "@catalyst/definition";
import { parseJson, textFromBytes } from "@catalyst/definition/kit";
import { type SavedFile, saveFile } from "./files.js";

export interface Reply {
  status: number;
  /** With names in lower case. */
  headers: Record<string, string>;
  body: string | UnusableValue;
  /** Null unless the body is JSON. */
  bodyAsJson: unknown;
  /** With `saveTo`. */
  file?: SavedFile;
}

export async function saveReply(response: Response, path: string, context: ActionContext): Promise<Reply> {
  const file = await saveFile(path, response.body ?? [], context);
  return { status: response.status, headers: headerMap(response.headers), body: "", bodyAsJson: null, file };
}

/** Iterating would give each cookie apart, and keep only the last. */
function headerMap(headers: Headers): Record<string, string> {
  return Object.fromEntries(Array.from(headers.keys(), (name) => [name, headers.get(name) as string]));
}

export async function readReply(response: Response, label: string, maxBytes: number): Promise<Reply> {
  const { status, headers } = response;
  const body = decode(await readBytes(response, label, maxBytes), headers.get("content-type") ?? "", label);
  return {
    status,
    headers: headerMap(headers),
    body,
    bodyAsJson: typeof body === "string" ? jsonOrNull(body) : null,
  };
}

/** Counts the bytes as they are unpacked, since Content-Length may be absent, or be that of a compressed body. */
async function readBytes({ body }: Response, label: string, maxBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > maxBytes) {
      const guidance = 'Save it to a file with "saveTo", or raise limits.valueBytes in .xe/config.yaml.';
      throw new CatalystError(
        `The reply to ${label} is larger than ${maxBytes} bytes.`,
        "HttpResponseTooLarge",
        guidance,
      );
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function decode(bytes: Buffer, contentType: string, label: string): string | UnusableValue {
  for (const encoding of [/charset="?([\w-]+)/i.exec(contentType)?.[1], undefined]) {
    try {
      return textFromBytes(bytes, { encoding });
    } catch {
      // Servers name charsets that do not exist, and ones that they do not use.
    }
  }
  return unusableValue("HttpBodyNotText", `The reply to ${label} is not text.`, 'Save it to a file with "saveTo".');
}

function jsonOrNull(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    return null;
  }
}
