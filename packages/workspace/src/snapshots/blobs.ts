import { createHash } from "node:crypto";
import { createReadStream, readFileSync, readlinkSync, type Stats } from "node:fs";
import { CatalystError } from "@catalyst/definition";
import type { Git } from "../git/git.js";

const LINE_END = 10;
const SMALL_FILE = 1 << 20;

/** The id that git would give this file or link. */
export async function idOf(file: Buffer, stats: Stats, objectFormat: string): Promise<string> {
  const hash = createHash(objectFormat);
  if (stats.size > SMALL_FILE) {
    hash.update(`blob ${stats.size}\0`);
    for await (const piece of createReadStream(file)) hash.update(piece);
    return hash.digest("hex");
  }
  const bytes = stats.isSymbolicLink() ? readlinkSync(file, "buffer") : readFileSync(file);
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

export async function requireBlobs(git: Git, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const found = await git.bytes(["cat-file", "--batch-check"], { input: `${ids.join("\n")}\n` });
  const [, missing] = /^(\w+) missing$/m.exec(found.toString()) ?? [];
  if (missing)
    throw new CatalystError(
      `The repository lacks ${missing}, a file of the snapshot.`,
      "SnapshotMissing",
      'Run "git fsck".',
    );
}

/** Reads blobs in the order given, through one process, and never holds a large one whole. */
export class BlobReader {
  readonly #pieces: AsyncGenerator<Buffer>;
  #rest: Buffer = Buffer.alloc(0);

  constructor(git: Git, ids: string[]) {
    this.#pieces = git.stream(["cat-file", "--batch", "--buffer"], `${ids.join("\n")}\n`);
  }

  async next(take: (piece: Buffer) => void): Promise<void> {
    let left = Number((await this.#line()).split(" ")[2]);
    if (Number.isNaN(left)) throw new Error("Git has lost a file of the snapshot.");
    while (left > 0) {
      if (this.#rest.length === 0) await this.#more();
      const piece = this.#rest.subarray(0, left);
      this.#rest = this.#rest.subarray(piece.length);
      left -= piece.length;
      take(piece);
    }
    await this.#line();
  }

  async close(): Promise<void> {
    await this.#pieces.return(undefined);
  }

  async #line(): Promise<string> {
    while (!this.#rest.includes(LINE_END)) await this.#more();
    const line = this.#rest.subarray(0, this.#rest.indexOf(LINE_END));
    this.#rest = this.#rest.subarray(line.length + 1);
    return line.toString();
  }

  async #more(): Promise<void> {
    const { done, value } = await this.#pieces.next();
    if (done) throw new Error("Git stopped in the middle of a file of the snapshot.");
    this.#rest = Buffer.concat([this.#rest, value]);
  }
}
