import {
  closeSync,
  constants,
  existsSync,
  fdatasyncSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { replaceFile } from "../atomic-write.js";
import type { RunFiles } from "../layout.js";

/** One copy of a journal, open for appending. It knows whether anyone else has touched the file. */
export class JournalFile {
  /** The file as this process last left it. Undefined until there is one. */
  #open: { descriptor: number; stats: Stats } | undefined;

  constructor(readonly files: RunFiles) {
    if (existsSync(files.journal)) this.#attach();
  }

  get exists(): boolean {
    return this.#open !== undefined;
  }

  get size(): number {
    return this.#open?.stats.size ?? 0;
  }

  get isUntouched(): boolean {
    const [now, left] = [statSync(this.files.journal, { throwIfNoEntry: false }), this.#open?.stats];
    return now?.ino === left?.ino && now?.dev === left?.dev && now?.size === left?.size;
  }

  /** Whether someone wrote into the file itself, wherever that is now. */
  get wasWrittenTo(): boolean {
    return this.#open !== undefined && fstatSync(this.#open.descriptor).size !== this.#open.stats.size;
  }

  /** Makes the file, whole. */
  create(text: string, { sync }: { sync: boolean }): void {
    replaceFile(this.files.journal, text, { sync });
    this.#attach();
  }

  append(bytes: Buffer): void {
    if (!this.#open) return;
    writeFileSync(this.#open.descriptor, bytes);
    this.#open.stats.size += bytes.length;
  }

  sync(): void {
    if (this.#open) fdatasyncSync(this.#open.descriptor);
  }

  /** Cuts off what a crash left after the first `size` bytes. */
  dropTail(size: number, { sync }: { sync: boolean }): void {
    if (!this.#open || this.#open.stats.size === size) return;
    const tail = this.bytesFrom(size);
    // More than one torn line may be worth a look, so it is kept.
    if (tail.includes("\n")) replaceFile(join(this.files.folder, `dropped-${Date.now()}.txt`), tail, { sync: false });
    ftruncateSync(this.#open.descriptor, size);
    // Otherwise a power cut could bring old lines back after the new ones.
    if (sync) this.sync();
    this.#open.stats.size = size;
  }

  /** An open file can be read after it has been removed. */
  bytesFrom(position: number): Buffer {
    const bytes = Buffer.alloc((this.#open?.stats.size ?? position) - position);
    if (this.#open) readSync(this.#open.descriptor, bytes, 0, bytes.length, position);
    return bytes;
  }

  close(): void {
    if (this.#open) closeSync(this.#open.descriptor);
    this.#open = undefined;
  }

  #attach(): void {
    const descriptor = openSync(this.files.journal, constants.O_RDWR | constants.O_APPEND);
    this.#open = { descriptor, stats: fstatSync(descriptor) };
  }
}
