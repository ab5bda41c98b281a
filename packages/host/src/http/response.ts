import { pipeline, Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createGunzip, createInflate, createInflateRaw } from "node:zlib";
import type { Dispatcher } from "undici";

export const ACCEPTED_ENCODINGS = "gzip, deflate, br";

const WITHOUT_BODY = [204, 205, 304];
/** Each is chosen by the body's first byte, since many servers send `deflate` without its zlib header. */
const DECODERS = new Map<string, (firstByte: number) => Transform>([
  ["gzip", () => createGunzip()],
  ["x-gzip", () => createGunzip()],
  ["deflate", (firstByte) => ((firstByte & 0x0f) === 8 ? createInflate() : createInflateRaw())],
  ["br", () => createBrotliDecompress()],
]);
/** As in curl. Each takes memory. */
const MOST_ENCODINGS = 5;

export function toResponse(
  { statusCode: status, headers: given, body }: Dispatcher.ResponseData,
  { url, redirected, decompress }: { url: URL; redirected: boolean; decompress: boolean },
): Response {
  const headers = new Headers();
  for (const [name, values = []] of Object.entries(given))
    for (const value of [values].flat()) headers.append(name, value);
  const decoders = (headers.get("content-encoding") ?? "")
    .split(",")
    .map((name) => DECODERS.get(name.trim().toLowerCase()));
  let chunks: AsyncIterable<Uint8Array> = body;
  if (decompress && decoders.length <= MOST_ENCODINGS && decoders.every((one) => one !== undefined))
    chunks = decoders.reduceRight(decoded, chunks);

  // Whoever reads the body meets its errors. If nobody does, they must not end the process.
  body.on("error", () => {});
  if (WITHOUT_BODY.includes(status)) void body.dump().catch(() => {});
  const response = new Response(WITHOUT_BODY.includes(status) ? null : toStream(chunks, body), {
    headers,
    status: Math.min(status, 599),
  });
  // The constructor takes neither an address nor a status above 599, which servers do send.
  const fields = { status, url: url.href, redirected };
  for (const [name, value] of Object.entries(fields)) Object.defineProperty(response, name, { value });
  return response;
}

async function* decoded(
  source: AsyncIterable<Uint8Array>,
  createDecoder: (firstByte: number) => Transform,
): AsyncGenerator<Uint8Array> {
  const chunks = source[Symbol.asyncIterator]();
  const first = await chunks.next();
  if (first.done) return;
  const decoder = createDecoder(first.value[0] as number);
  decoder.write(first.value);
  yield* pipeline(Readable.from({ [Symbol.asyncIterator]: () => chunks }), decoder, () => {});
}

function toStream(source: AsyncIterable<Uint8Array>, connection: Readable): ReadableStream<Uint8Array> {
  const chunks = source[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void connection.destroy(),
  });
}
