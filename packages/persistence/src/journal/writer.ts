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
import { type JournalEvent, StateError } from "@catalyst/definition";
import { replaceFile } from "../atomic-write.js";
import { onDisk } from "../disk.js";
import type { RunFiles } from "../layout.js";
import { toJson } from "../snapshot.js";
import { extractBlobs, isLarge, writeBlob } from "./blobs.js";
import { eventLine, headerLine, markLine } from "./line.js";
import { findEnd, type JournalEnd } from "./reader.js";

/** Appends to one journal. The file is not made, nor changed in any way, until there is an event to write. */
export class JournalWriter {
  readonly #blobs = new Map<string, string>();
  /** They become lines only when they are written, which is while a step's program starts up. */
  #events: { json: string; blobs?: string }[] = [];
  #seq = 0;
  #unsynced = false;
  /** The file as this writer last left it. */
  #file: Pick<Stats, "ino" | "dev" | "size"> | undefined;
  #descriptor: number | undefined;
  #end: JournalEnd | undefined;
  #failure: unknown;

  /** `durable` is false when the user has given up safety against a power cut. */
  constructor(
    readonly files: RunFiles,
    readonly startTime: number,
    readonly durable: boolean,
  ) {
    if (!existsSync(files.journal)) return;
    this.#file = statSync(files.journal);
    this.#end = findEnd(files.journal);
    this.#seq = this.#end.seq;
  }

  get exists(): boolean {
    return this.#file !== undefined;
  }

  append(event: JournalEvent): void {
    const json = toJson(event, `A "${event.type}" event`);
    if (isLarge(json)) {
      const small = extractBlobs(json, this.#blobs);
      this.#events.push({ json: small.json, blobs: JSON.stringify(small.references) });
    } else this.#events.push({ json });
  }

  /** Whether `flush` would touch the disk, or throw. */
  hasWork(sync: boolean): boolean {
    return this.#events.length > 0 || (sync && this.#unsynced) || this.#failure !== undefined;
  }

  /** After a failure nobody knows what reached the disk, so every later call fails too. */
  flush(sync: boolean): void {
    if (this.#failure) throw this.#failure;
    try {
      onDisk(`write ${this.files.journal}`, () => {
        if (!this.hasWork(sync)) return;
        this.#checkUnchanged();
        if (this.#events.length > 0) this.#writeLines();
        if (sync) this.#sync();
      });
    } catch (error) {
      this.#failure = error;
      throw error;
    }
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #writeLines(): void {
    for (const [sha256, json] of this.#blobs) writeBlob(this.files.folder, sha256, json, this.durable);
    this.#blobs.clear();
    const text = this.#events.map(({ json, blobs }) => eventLine(++this.#seq, json, blobs)).join("");
    this.#events = [];
    this.#unsynced = true;
    if (this.#file) {
      this.#write(text);
      return;
    }
    // A journal never exists without its header and first events.
    replaceFile(this.files.journal, headerLine(this.startTime) + text, { sync: this.durable });
    this.#file = statSync(this.files.journal);
  }

  #sync(): void {
    fdatasyncSync(this.#open());
    this.#write(markLine(this.#seq));
    this.#unsynced = false;
  }

  #write(text: string): void {
    const bytes = Buffer.from(text);
    writeFileSync(this.#open(), bytes);
    (this.#file as Stats).size += bytes.length;
  }

  #open(): number {
    if (this.#descriptor !== undefined) return this.#descriptor;
    this.#descriptor = openSync(this.files.journal, constants.O_RDWR | constants.O_APPEND);
    if (this.#end) this.#dropTail(this.#descriptor, this.#end);
    return this.#descriptor;
  }

  #dropTail(descriptor: number, end: JournalEnd): void {
    const tail = Buffer.alloc(fstatSync(descriptor).size - end.bytes);
    if (tail.length > 0) {
      readSync(descriptor, tail, 0, tail.length, end.bytes);
      // More than one torn line may be worth a look, so it is kept.
      if (tail.includes("\n")) replaceFile(join(this.files.folder, `dropped-${Date.now()}.txt`), tail, { sync: false });
      ftruncateSync(descriptor, end.bytes);
      // Otherwise a power cut could bring old lines back after the new ones.
      if (this.durable) fdatasyncSync(descriptor);
      (this.#file as Stats).size = end.bytes;
    }
    if (!end.terminated) this.#write("\n");
  }

  #checkUnchanged(): void {
    const [now, left] = [statSync(this.files.journal, { throwIfNoEntry: false }), this.#file];
    if (now?.ino === left?.ino && now?.dev === left?.dev && now?.size === left?.size) return;
    throw new StateError(
      `${this.files.journal} was replaced, changed or removed while the run was writing it.`,
      "JournalReplaced",
      "Find what changed it, such as a git checkout or stash, and put the newest copy back. Then resume the run.",
    );
  }
}
