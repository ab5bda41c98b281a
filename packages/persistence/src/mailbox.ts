import { existsSync, unlinkSync } from "node:fs";
import type { RunMessage } from "@catalyst/definition";
import { isRecord, parseJson } from "@catalyst/definition/kit";
import { replaceFile } from "./atomic-write.js";
import { ifPresent, namesIn, onDisk, quietly, textIfPresent } from "./disk.js";
import type { Layout, Place } from "./layout.js";
import { holderOf } from "./locks/process-lock.js";
import { runLockName } from "./locks/run-lock.js";
import { within } from "./paths.js";
import { toJson } from "./snapshot.js";
import { uniqueName } from "./unique.js";

let lastSent = 0;

/** Messages for the holder of one run, a file each. */
export class Mailbox {
  /** No id holds a "~", so no run's prefix begins another's. */
  readonly #prefix: string;
  #receiving: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly layout: Layout,
    private readonly runId: string,
  ) {
    this.#prefix = `${runId}~`;
  }

  send(message: RunMessage, ttl: number): { pending(): Promise<boolean>; withdraw(): Promise<void> } {
    lastSent = Math.max(lastSent + 1, Date.now() * 1000);
    const places = this.layout.writablePlaces();
    // A holder reads its messages only where it has its lock.
    const place = places.find(({ locks }) => holderOf(within(locks, runLockName(this.runId)), ttl)) ?? places[0];
    const file = within(folderOf(place ?? this.layout), `${this.#prefix}${lastSent}-${uniqueName()}.json`);
    onDisk(`write ${file}`, () => replaceFile(file, toJson(message, `A "${message.type}" message`), { sync: false }));
    return { pending: async () => existsSync(file), withdraw: async () => remove(file) };
  }

  /** A sender that was killed leaves its message behind, which is not meant for a later run of the same id. */
  clear(): void {
    for (const file of this.#waiting()) remove(file);
  }

  /** Calls take turns, so that none sees a message that another is still handling. */
  receive(handle: (message: RunMessage) => Promise<void>): Promise<void> {
    const turn = this.#receiving.then(() => this.#deliver(handle));
    this.#receiving = turn.catch(() => undefined);
    return turn;
  }

  async #deliver(handle: (message: RunMessage) => Promise<void>): Promise<void> {
    for (const file of this.#waiting()) {
      const text = onDisk(`read ${file}`, () => textIfPresent(file));
      const message: unknown = quietly(() => parseJson(text as string));
      if (isRecord(message)) await handle(message as unknown as RunMessage);
      remove(file);
    }
  }

  /** Oldest first. */
  #waiting(): string[] {
    return this.layout
      .writablePlaces()
      .map(folderOf)
      .flatMap((folder) => onDisk(`read ${folder}`, () => namesIn(folder)).map((name) => ({ folder, name })))
      .filter(({ name }) => name.startsWith(this.#prefix) && name.endsWith(".json"))
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .map(({ folder, name }) => within(folder, name));
  }
}

function folderOf({ locks }: Place): string {
  return within(locks, "messages");
}

function remove(file: string): void {
  onDisk(`remove ${file}`, () => ifPresent(() => unlinkSync(file)));
}
