/** A file's text. A byte order mark tells the encoding, and is no part of the text. */
export function textFromBytes(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const encoding =
    first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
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
