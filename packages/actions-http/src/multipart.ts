import { randomUUID } from "node:crypto";
import { basename, extname } from "node:path";
import type { ActionContext } from "@catalyst/definition";
import type { HttpFile } from "./config.js";
import { openFile } from "./files.js";
import { headerValue } from "./headers.js";

export type Field = [name: string, text: string];

/** The types that curl knows by a file's name. */
const TYPES = new Map([
  [".gif", "image/gif"],
  [".jpg", "image/jpeg"],
  [".jpeg", "image/jpeg"],
  [".png", "image/png"],
  [".svg", "image/svg+xml"],
  [".txt", "text/plain"],
  [".htm", "text/html"],
  [".html", "text/html"],
  [".pdf", "application/pdf"],
  [".xml", "application/xml"],
]);

/** A multipart form. `FormData` would change the line ends in its text, and hold every file in memory. */
export async function multipart(
  fields: Field[],
  files: Record<string, string | HttpFile | (string | HttpFile)[]>,
  context: ActionContext,
): Promise<{ content: Blob; type: string }> {
  const boundary = `catalyst-${randomUUID()}`;
  const opening = (name: string): string => `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}`;
  const parts: (string | Blob)[] = fields.map(([name, text]) => `${opening(name)}\r\n\r\n${text}\r\n`);
  for (const [field, given] of Object.entries(files)) {
    for (const file of [given].flat()) {
      const { path, name = basename(path), type }: HttpFile = typeof file === "string" ? { path: file } : file;
      const guessed = TYPES.get(extname(name).toLowerCase()) ?? TYPES.get(extname(path).toLowerCase());
      const contentType = headerValue("Content-Type", type ?? guessed ?? "application/octet-stream");
      const heading = `${opening(field)}; filename=${quoted(name)}\r\nContent-Type: ${contentType}\r\n\r\n`;
      parts.push(heading, await openFile(path, context), "\r\n");
    }
  }
  return { content: new Blob([...parts, `--${boundary}--\r\n`]), type: `multipart/form-data; boundary=${boundary}` };
}

function quoted(name: string): string {
  return `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;
}
