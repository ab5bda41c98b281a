import { existsSync } from "node:fs";
import { type JournalEvent, StateError } from "@catalyst/definition";
import { replaceFile } from "../atomic-write.js";
import { despiteCleaning, onDisk } from "../disk.js";
import type { RunFiles } from "../layout.js";
import { toJson } from "../snapshot.js";
import { extractBlobs, isLarge, writeBlob } from "./blobs.js";
import { JournalFile } from "./file.js";
import { eventLine, headerLine, markLine } from "./line.js";
import { findEnd, type JournalEnd } from "./reader.js";
import { NOTHING, type Stretch, writeSummary } from "./summary.js";

/** Where a run is written. Only the first copy is synced, and the others can be made again from it. */
export type Copies = [RunFiles, ...RunFiles[]];

/** Appends to the copies of one journal, which begin alike. None is made or changed until there is an event to write. */
export class JournalWriter {
  readonly #blobs = new Map<string, string>();
  /** They become lines only when they are written, which is while a step's program starts up. */
  #events: { json: string; blobs?: string }[] = [];
  #seq = 0;
  #unsynced = false;
  #files: JournalFile[] = [];
  /** Where the sound part ends, until whatever follows it has been dropped. */
  #end: JournalEnd | undefined;
  #failure: unknown;

  /** `durable` is false when the user has given up safety against a power cut. `summarized` is known to be sound. */
  constructor(
    copies: Copies,
    readonly startTime: number,
    readonly durable: boolean,
    private summarized: Stretch = NOTHING,
  ) {
    if (existsSync(copies[0].journal)) this.#end = findEnd(copies[0].journal, summarized);
    this.#seq = this.#end?.seq ?? 0;
    this.attach(copies);
  }

  get exists(): boolean {
    return this.#first.exists;
  }

  get hasEvents(): boolean {
    return this.#events.length > 0;
  }

  /** Goes on in these copies, which must hold all that has been written. */
  attach(copies: Copies): void {
    const opened: JournalFile[] = [];
    try {
      for (const files of copies) opened.push(new JournalFile(files));
      // One that was cleaned away in the meantime is noticed, and made again, at the next flush.
      if (this.#files[0]?.exists && !opened[0]?.exists) throw replaced(copies[0]);
    } catch (error) {
      for (const file of opened) file.close();
      throw error;
    }
    this.close();
    this.#files = opened;
  }

  /** Whether the synced copy, or with `everywhere` each one, is as this writer left it. */
  isUntouched({ everywhere }: { everywhere: boolean }): boolean {
    if (!everywhere) return this.#first.isUntouched;
    return this.#files.every((file) => file.isUntouched && file.exists === this.exists);
  }

  /** A copy that is as this writer left it. If all were removed, the last is written again from the open file. */
  soundCopy(): RunFiles {
    const [first, last] = [this.#first, this.#files.at(-1) as JournalFile];
    const untouched = this.#files.find((file) => file.isUntouched && file.exists === this.exists);
    if (first.wasWrittenTo || (!this.exists && !this.isUntouched({ everywhere: true }))) throw replaced(first.files);
    if (untouched) return untouched.files;
    if (existsSync(last.files.journal)) throw replaced(last.files);
    replaceFile(last.files.journal, first.bytesFrom(0), { sync: this.durable });
    return last.files;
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
    return this.hasEvents || (sync && this.#unsynced) || this.#failure !== undefined;
  }

  /** `prepare` makes sure of the files first. After a failure nobody knows what reached the disk, so every later call fails too. */
  flush(sync: boolean, prepare: () => void): void {
    if (this.#failure) throw this.#failure;
    try {
      onDisk(`write ${this.#first.files.journal}`, () => {
        prepare();
        if (this.hasEvents) this.#writeLines();
        if (sync && this.#unsynced) this.#sync();
      });
    } catch (error) {
      this.#failure = error;
      throw error;
    }
  }

  /** Call it after a flush. Before the first write the file may still have a torn tail, so nothing is kept then. */
  summarize(data: unknown): void {
    if (this.#end || !this.exists) return;
    const end = { seq: this.#seq, bytes: this.#first.size };
    this.summarized = writeSummary(this.#first.files, data, end, this.summarized);
  }

  close(): void {
    for (const file of this.#files) file.close();
  }

  get #first(): JournalFile {
    return this.#files[0] as JournalFile;
  }

  #writeLines(): void {
    for (const [sha256, json] of this.#blobs)
      this.#inEach(({ files }, { sync }) => writeBlob(files.folder, sha256, json, sync));
    this.#blobs.clear();
    const text = this.#events.map(({ json, blobs }) => eventLine(++this.#seq, json, blobs)).join("");
    this.#events = [];
    this.#unsynced = true;
    const end = this.#end;
    this.#end = undefined;
    if (end) this.#inEach((file, options) => file.dropTail(end.bytes, options));
    if (this.exists) this.#write(end?.terminated === false ? `\n${text}` : text);
    // A journal never exists without its header and first events.
    else this.#inEach((file, options) => file.create(headerLine(this.startTime) + text, options));
  }

  #sync(): void {
    this.#first.sync();
    this.#write(markLine(this.#seq));
    this.#unsynced = false;
  }

  #write(text: string): void {
    const bytes = Buffer.from(text);
    for (const file of this.#files) file.append(bytes);
  }

  #inEach(work: (file: JournalFile, options: { sync: boolean }) => void): void {
    for (const file of this.#files) despiteCleaning(() => work(file, { sync: this.durable && file === this.#first }));
  }
}

function replaced({ journal }: RunFiles): StateError {
  return new StateError(
    `${journal} was replaced or changed while the run was writing it.`,
    "JournalReplaced",
    "Find what changed it, and put the newest copy back. Then resume the run.",
  );
}
