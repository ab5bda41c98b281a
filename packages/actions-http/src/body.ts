import { type ActionContext, CatalystError, textOf } from "@catalyst/definition";
import { isRecord, stringifyJson } from "@catalyst/definition/kit";
import type { HttpBodyConfig } from "./config.js";
import { openFile } from "./files.js";
import { type Field, multipart } from "./multipart.js";

const URL_ENCODED = /^application\/x-www-form-urlencoded/i;
const MULTIPART = /^multipart\/form-data/i;
/** No reader of these types takes JSON. */
const NEVER_JSON = /^multipart\/|^[^;]*(?:urlencoded|[/+](?:xml|html|csv|tab-separated-values)\s*(?:;|$))/i;
const JSON_LINES = /^[^;]*(?:ndjson|jsonl)/i;

export interface Body {
  content: Blob;
  type: string;
}

/** `type` is the content type that the step gives, if it gives one. */
export async function bodyOf(
  config: HttpBodyConfig,
  type: string | undefined,
  context: ActionContext,
): Promise<Body | undefined> {
  const fault = bodyFault(config, type);
  if (fault) throw fault;
  const { body = null, bodyFile, files } = config;
  if (bodyFile !== undefined)
    return { content: await openFile(bodyFile, context), type: type ?? "application/octet-stream" };
  if (files || (isRecord(body) && MULTIPART.test(type ?? ""))) return multipart(fieldsOf(body), files ?? {}, context);
  if (body === null) return undefined;
  if (typeof body === "string") return { content: new Blob([body]), type: type ?? "text/plain; charset=utf-8" };
  const text =
    isRecord(body) && URL_ENCODED.test(type ?? "")
      ? new URLSearchParams(fieldsOf(body)).toString()
      : stringifyJson(body);
  return { content: new Blob([text]), type: type ?? "application/json" };
}

/** Why this body cannot be sent as it is written, if it cannot. */
export function bodyFault({ body = null, bodyFile, files }: HttpBodyConfig, type = ""): CatalystError | undefined {
  const fault = (message: string, guidance: string): CatalystError =>
    new CatalystError(message, "HttpInvalidBody", guidance);
  if (bodyFile !== undefined && (body !== null || files))
    return fault('"bodyFile" is the whole body, and the step has another.', 'For a form, use "body" and "files".');
  if (files && type && !MULTIPART.test(type))
    return fault(`"files" are sent as multipart/form-data, not as ${type}.`, 'To send one file alone, use "bodyFile".');
  if (files && body !== null && !isRecord(body))
    return fault('Beside "files", the body must be a map.', "Give the form's other fields by name.");
  const hasBoundary = /;\s*boundary=/i.test(type);
  if (files || (isRecord(body) && MULTIPART.test(type)))
    return hasBoundary
      ? fault("The content type names a boundary.", "Leave it out: the form gets its own.")
      : undefined;
  if (body === null || (isRecord(body) && URL_ENCODED.test(type))) return undefined;
  if (typeof body === "string") {
    if (!MULTIPART.test(type) || hasBoundary) return undefined;
    return fault("The body is text, and multipart/form-data has no boundary.", "Give the form's fields as a map.");
  }
  if (typeof body === "object" && (NEVER_JSON.test(type) || (Array.isArray(body) && JSON_LINES.test(type)))) {
    const kind = Array.isArray(body) ? "A list" : "A map";
    return fault(
      `${kind} cannot be sent as ${type}.`,
      "Give the body as text, or leave the content type out to send JSON.",
    );
  }
  return undefined;
}

/** A list gives its field once for each item. */
function fieldsOf(body: unknown): Field[] {
  return Object.entries(body ?? {}).flatMap(([name, value]) =>
    [value].flat().map((item): Field => [name, textOf(item)]),
  );
}
