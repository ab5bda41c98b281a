import CRC32 from "crc-32";

/** Bytes. `node:zlib` is much quicker, but a short command is done before it has paid for its loading. */
const WORTH_ZLIB = 8000;

let summed = 0;
let zlib: typeof import("node:zlib") | undefined;

/** The CRC-32 of bytes, or of text as UTF-8. */
export function checksumOf(content: string | Uint8Array): number {
  summed += content.length;
  if (summed > WORTH_ZLIB) zlib ??= process.getBuiltinModule("node:zlib");
  if (zlib) return zlib.crc32(content);
  return CRC32.buf(typeof content === "string" ? Buffer.from(content) : content) >>> 0;
}
