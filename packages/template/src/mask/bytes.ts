const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** One character for each byte, so that bytes can be searched as text whether or not they are UTF-8. */
export function byteText(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let start = 0; start < bytes.length; start += 8192) {
    pieces.push(Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + 8192)));
  }
  return pieces.join("");
}

export function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function concatenate(chunks: Uint8Array[]): Uint8Array {
  const filled = chunks.filter(({ length }) => length > 0);
  if (filled.length === 1) return filled[0] as Uint8Array;
  const whole = new Uint8Array(filled.reduce((total, { length }) => total + length, 0));
  let offset = 0;
  for (const chunk of filled) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

/** Without padding. */
export function base64(bytes: Uint8Array): string {
  let text = "";
  for (let bit = 0; bit < bytes.length * 8; bit += 6) {
    const pair = ((bytes[bit >> 3] ?? 0) << 8) | (bytes[(bit >> 3) + 1] ?? 0);
    text += BASE64[(pair >> (10 - (bit & 7))) & 63];
  }
  return text;
}
