import { CatalystError, type ConfigProblem } from "@catalyst/definition";
import { textFromBytes } from "@catalyst/definition/kit";
import type { Target } from "./target.js";

/** Without an encoding, a byte order mark decides between UTF-8 and UTF-16. The mark is no part of the text. */
export function decode(bytes: Buffer, encoding: string | undefined, target: Target): string {
  const name = encoding === undefined ? undefined : nameOf(encoding);
  if (name && !/^(utf|ucs|ascii)/.test(name)) return bytes.toString(name);
  return textFromBytes(bytes, { name: target.shown, encoding: name && /16|ucs/.test(name) ? "utf-16le" : undefined });
}

/** Refuses text that the encoding would change, which Node does silently. */
export function encode(text: string, encoding: string, target: Target): Buffer {
  const name = nameOf(encoding);
  const spelled = name === "hex" || name.startsWith("base64");
  const content = spelled ? text.replace(/\s/g, "") : text;
  const bytes = Buffer.from(content, name);
  const whole = name.startsWith("base64")
    ? /^[\w+/-]*={0,2}$/.test(content) && content.length % 4 !== 1
    : bytes.toString(name) === (spelled ? content.toLowerCase() : content);
  if (whole) return bytes;
  const guidance = 'Check the content, or choose another "encoding".';
  throw target.fault("write", ["FileInvalidEncoding", `the content is not valid as ${name}`, guidance]);
}

function nameOf(encoding: string): BufferEncoding {
  const name = encoding.toLowerCase();
  if (Buffer.isEncoding(name)) return name;
  throw unknownEncoding(encoding);
}

/** For an action's `check`. The step may never be reached, or its error may be handled, so this is a hint. */
export function encodingHints({ encoding }: { encoding?: string }): ConfigProblem[] {
  if (encoding === undefined || encoding.includes("{{") || Buffer.isEncoding(encoding.toLowerCase())) return [];
  return [{ ...unknownEncoding(encoding).toJSON(), severity: "warning", hint: true, at: ["encoding"] }];
}

function unknownEncoding(encoding: string): CatalystError {
  const guidance = "Use utf8, utf16le, latin1, ascii, base64, base64url or hex.";
  return new CatalystError(`There is no encoding "${encoding}".`, "FileInvalidEncoding", guidance);
}
