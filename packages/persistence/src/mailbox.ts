import { existsSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import type { RunMessage } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { replaceFile } from "./atomic-write.js";
import { ifPresent, namesIn, onDisk, quietly, textIfPresent } from "./disk.js";
import type { Layout } from "./layout.js";
import { toJson } from "./snapshot.js";
import { uniqueName } from "./unique.js";

let lastSent = 0;

/** Messages for the holder of one run, a file each. */
export class Mailbox {
  readonly #folder: string;
  /** No id holds a "~", so no run's prefix begins another's. */
  readonly #prefix: string;
  #receiving: Promise<unknown> = Promise.resolve();

  constructor(layout: Layout, runId: string) {
    this.#folder = join(layout.locks, "messages");
    this.#prefix = `${runId}~`;
  }

  send(message: RunMessage): { pending(): Promise<boolean>; withdraw(): Promise<void> } {
    lastSent = Math.max(lastSent + 1, Date.now() * 1000);
    const file = join(this.#folder, `${this.#prefix}${lastSent}-${uniqueName()}.json`);
    onDisk(`write ${file}`, () => replaceFile(file, toJson(message, `A "${message.type}" message`), { sync: false }));
    return { pending: async () => existsSync(file), withdraw: async () => remove(file) };
  }

  /** Calls take turns, so that none sees a message that another is still handling. */
  receive(handle: (message: RunMessage) => Promise<void>): Promise<void> {
    const turn = this.#receiving.then(() => this.#deliver(handle));
    this.#receiving = turn.catch(() => undefined);
    return turn;
  }

  async #deliver(handle: (message: RunMessage) => Promise<void>): Promise<void> {
    for (const name of onDisk(`read ${this.#folder}`, () => namesIn(this.#folder))) {
      if (!name.startsWith(this.#prefix) || !name.endsWith(".json")) continue;
      const file = join(this.#folder, name);
      const text = onDisk(`read ${file}`, () => textIfPresent(file));
      const message: unknown = quietly(() => JSON.parse(text as string));
      if (isRecord(message)) await handle(message as unknown as RunMessage);
      remove(file);
    }
  }
}

function remove(file: string): void {
  onDisk(`remove ${file}`, () => ifPresent(() => unlinkSync(file)));
}
