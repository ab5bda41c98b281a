import CRC32 from "crc-32";

/** The CRC-32 of bytes, or of text as UTF-8, in hex. `node:zlib` has the same, but loading it slows every command. */
export function checksumOf(content: string | Uint8Array): string {
  return ((typeof content === "string" ? CRC32.str(content) : CRC32.buf(content)) >>> 0).toString(16);
}
