import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import { CatalystError } from "@catalyst/definition";

type Encoding = "utf8" | "utf16le" | "utf16be" | "latin1";

/** A file's text, with its byte order mark and line ends, such that `encode` gives the same bytes again. */
export function decode(bytes: Buffer): { text: string; encoding: Encoding } {
  const mark = bytes.length % 2 === 0 ? bytes.subarray(0, 2).toString("hex") : "";
  if (mark === "fffe") return { text: bytes.toString("utf16le"), encoding: "utf16le" };
  if (mark === "feff") return { text: Buffer.from(bytes).swap16().toString("utf16le"), encoding: "utf16be" };
  // Latin-1 has a character for every byte, so it also carries any other encoding through unharmed.
  const encoding = isUtf8(bytes) ? "utf8" : "latin1";
  return { text: bytes.toString(encoding), encoding };
}

export function encode(text: string, encoding: Encoding, name: string): Buffer {
  const foreign = encoding === "latin1" ? /[\u0100-\u{10ffff}]/u.exec(text) : null;
  if (foreign) {
    const message = `${name} is not UTF-8, and its encoding has no "${foreign[0]}". Write that character another way.`;
    throw new CatalystError(message, "FileInvalidEncoding");
  }
  if (encoding === "latin1" || encoding === "utf8") return Buffer.from(text, encoding);
  const bytes = Buffer.from(text.startsWith("\uFEFF") ? text : `\uFEFF${text}`, "utf16le");
  return encoding === "utf16be" ? bytes.swap16() : bytes;
}

/** The bytes for a file's new text, in the encoding that the file has. */
export async function encodedLike(path: string, text: string): Promise<Buffer> {
  const present = await readFile(path).catch(() => Buffer.alloc(0));
  return encode(text, decode(present).encoding, path);
}

/** Replaces text that occurs once, and keeps every other byte. */
export function replaceOnce(bytes: Buffer, old: string, replacement: string, name: string): Buffer {
  const { text, encoding } = decode(bytes);
  // A model writes plain line feeds, whatever the file has.
  const crlf = text.includes("\r\n") && (!/(?<!\r)\n/.test(text) || !text.includes(old));
  const fitted = (piece: string): string => (crlf ? piece.replace(/\r?\n/g, "\r\n") : piece);
  const pieces = text.split(fitted(old));
  if (pieces.length !== 2) throw new Error(`old_string occurs ${pieces.length - 1} times, not once.`);
  return encode(pieces.join(fitted(replacement)), encoding, name);
}
