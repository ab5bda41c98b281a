import { CatalystError } from "./error.js";

export interface DecodeOptions {
  /** What a refusal calls the bytes, such as a file's path. */
  name?: string;
  /** A label that `TextDecoder` knows. By default, a byte order mark decides between UTF-16 and UTF-8. */
  encoding?: string;
  /** Gives U+FFFD for a bad byte, and never refuses. It is for text that is only shown or searched. */
  lossy?: boolean;
  /** Leaves the byte order mark in, for text that will be written back. */
  keepMark?: boolean;
}

/** Bytes as text, without the byte order mark. Throws `FileInvalidEncoding` if they are not text in their encoding. */
export function textFromBytes(bytes: Uint8Array, options: DecodeOptions = {}): string {
  const { name = "the file", encoding = markedEncoding(bytes), lossy = false, keepMark = false } = options;
  try {
    return new TextDecoder(encoding, { fatal: !lossy, ignoreBOM: keepMark }).decode(bytes);
  } catch (error) {
    throw new CatalystError(
      `Cannot read ${name}: it is not ${encoding.toUpperCase()} text.`,
      "FileInvalidEncoding",
      'Save it as UTF-8, or read it with file-read and an "encoding" such as latin1 or base64.',
      error,
    );
  }
}

function markedEncoding([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

/** An absolute path as a message shows it: from the project's folder where it is inside, so it holds in any clone. */
export function pathInProject(root: string, path: string): string {
  const separator = root.startsWith("/") ? "/" : "\\";
  const folder = root.endsWith(separator) ? root : root + separator;
  if (path === root) return ".";
  return path.startsWith(folder) ? path.slice(folder.length).replaceAll(separator, "/") : path;
}

/** A word of a command that is printed for a person or an agent to run. */
export function shellWord(word: string): string {
  // The first pattern spares most commands the time that Unicode classes take to build.
  const plain = /^[\w@%+=:,./-]+$/.test(word) || /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word);
  return plain ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** `HTTPGet` and `http_get` are both `http-get`. */
export function kebabCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_/g, "-").toLowerCase();
}

/** The environment variable from which a server or a worker takes a secret input. */
export function variableFor(input: string): string {
  return input.replace(/\W/g, "_").toUpperCase();
}
