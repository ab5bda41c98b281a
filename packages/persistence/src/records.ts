import { chmodSync, existsSync, statSync, unlinkSync } from "node:fs";
import { dirname } from "node:path";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { isRunId, type Records } from "@catalyst/definition";
import { parseJson } from "@catalyst/definition/kit";
import { makeFolder, replaceFile, syncNames } from "./atomic-write.js";
import { despiteCleaning, ifPresent, namesIn, onDisk, quietly, textIfPresent } from "./disk.js";
import { type Layout, writeIfAbsent } from "./layout.js";
import { holderOf, ProcessLock } from "./locks/process-lock.js";
import { within } from "./paths.js";
import { toJson } from "./snapshot.js";

const FOLDER = "records";
const ENDING = ".json";
const FILES_AT_A_TIME = 500;

/** A file for each record: in the git folder, where no step cleans it away, or else beside the runs. */
export class FileRecords implements Records {
  readonly #folder: string;

  constructor(
    layout: Layout,
    name: string,
    private readonly ttl: number,
  ) {
    // Those from before the project was a repository stay where they are. Any that git brings later count for nothing.
    const inTree = within(layout.root, FOLDER);
    const hasKept = layout.kept !== undefined && existsSync(within(layout.kept.root, FOLDER));
    const kept = existsSync(inTree) && !hasKept ? undefined : layout.writableKept();
    this.#folder = within(kept ? within(kept.root, FOLDER) : inTree, checked(name));
  }

  get<T>(key: string): T | undefined {
    const path = this.pathOf(key);
    const text = onDisk(`read ${path}`, () => textIfPresent(path));
    return text === undefined ? undefined : (quietly(() => parseJson(text)) as T | undefined);
  }

  put(key: string, value: unknown, { sync = true }: { sync?: boolean } = {}): void {
    const path = this.pathOf(key);
    this.#write(path, () => replaceFile(path, toJson(value, `The record ${key}`), { sync }));
  }

  remove(key: string): void {
    const path = this.pathOf(key);
    if (existsSync(path)) onDisk(`remove ${path}`, () => ifPresent(() => unlinkSync(path)));
  }

  keys(): string[] {
    const names = onDisk(`list ${this.#folder}`, () => namesIn(this.#folder));
    return names.flatMap((name) => (name.endsWith(ENDING) ? name.slice(0, -ENDING.length) : [])).filter(isRunId);
  }

  async expire(before: number): Promise<void> {
    for (const [at, key] of this.keys().entries()) {
      if ((statSync(this.pathOf(key), { throwIfNoEntry: false })?.mtimeMs ?? before) < before) this.remove(key);
      if (at % FILES_AT_A_TIME === 0) await yieldToEventLoop();
    }
  }

  pathOf(key: string): string {
    return within(this.#folder, checked(key) + ENDING);
  }

  tryLock(key: string): ProcessLock | undefined {
    const path = within(this.#folder, `${checked(key)}.lock`);
    const taken = this.#write(path, () => holderOf(path, this.ttl) ?? ProcessLock.take(path, this.ttl));
    return taken instanceof ProcessLock ? taken : undefined;
  }

  #write<T>(path: string, work: () => T): T {
    return onDisk(`write ${path}`, () =>
      despiteCleaning(() => {
        const made = makeFolder(this.#folder);
        if (made.length > 0) {
          chmodSync(this.#folder, 0o770 & statSync(this.#folder).mode);
          writeIfAbsent(within(dirname(this.#folder), ".gitignore"), "*\n");
          syncNames(made);
        }
        return work();
      }),
    );
  }
}

function checked(key: string): string {
  if (isRunId(key)) return key;
  throw new TypeError(`${JSON.stringify(key)} cannot be the key of a record.`);
}
