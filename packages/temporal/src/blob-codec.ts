import { createHash } from "node:crypto";
import fs from "node:fs";
import { readFile } from "node:fs/promises";
import paths, { join } from "node:path";
import { type JournalEvent, StateError } from "@catalyst/definition";
import { atomicFiles, messageOf, parseJson } from "@catalyst/definition/kit";
import type { Payload, PayloadCodec } from "@temporalio/common";

const ENCODING = "catalyst/blob";
/** Temporal refuses a payload of 2 MB. */
const LARGEST_FOR_CLIENT = 1_000_000;
/** A workflow task may carry one of these for each activity in flight, and may not pass 4 MB. */
const LARGEST_FOR_WORKER = 16_000;

export function beginsWith({ data }: Payload, key: string): boolean {
  // An empty payload's data may be a plain list.
  return Buffer.from(data?.slice(0, key.length + 4) ?? []).toString() === `{"${key}":`;
}

/** Puts large payloads in files named by their hash, and sends only the name. */
export class BlobCodec implements PayloadCodec {
  constructor(
    private readonly folder: string,
    private readonly side: "client" | "worker",
  ) {}

  encode(payloads: Payload[]): Promise<Payload[]> {
    return Promise.all(payloads.map((payload) => this.#store(payload)));
  }

  decode(payloads: Payload[]): Promise<Payload[]> {
    return Promise.all(payloads.map((payload) => this.#fetch(payload)));
  }

  /** Gives the name under which it is kept. */
  put(data: Uint8Array): string {
    const hash = createHash("sha256").update(data).digest("hex");
    const file = join(this.folder, hash);
    if (!fs.existsSync(file)) atomicFiles(fs, paths).replaceFile(file, data, { sync: true });
    return hash;
  }

  get(name: string): Promise<Buffer> {
    return readFile(join(this.folder, name.replace(/[^0-9a-f]/g, ""))).catch((error: unknown) => {
      const guidance = "Set temporal.blobs in .xe/config.yaml to a folder that this machine and all workers share.";
      throw new StateError(`A large value cannot be read: ${messageOf(error)}`, "BlobMissing", guidance, error);
    });
  }

  async #store(payload: Payload): Promise<Payload> {
    const { data, metadata } = payload;
    const largest =
      this.side === "client" || beginsWith(payload, "forClient") ? LARGEST_FOR_CLIENT : LARGEST_FOR_WORKER;
    if (!data || data.length <= largest) return payload;
    return {
      metadata: { encoding: Buffer.from(ENCODING), inner: metadata?.encoding ?? Buffer.alloc(0) },
      data: Buffer.from(this.put(data)),
    };
  }

  async #fetch(payload: Payload): Promise<Payload> {
    const { data, metadata } = payload;
    if (Buffer.from(metadata?.encoding ?? []).toString() !== ENCODING) return payload;
    const content = await this.get(Buffer.from(data ?? []).toString());
    return { metadata: { encoding: metadata?.inner as Uint8Array }, data: content };
  }
}

/** The events in one file of a run's shelf. */
export async function shelvedEvents(blobs: BlobCodec, file: string): Promise<JournalEvent[]> {
  return parseJson((await blobs.get(file)).toString()) as JournalEvent[];
}
