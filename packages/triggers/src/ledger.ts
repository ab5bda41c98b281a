import fs, { existsSync, readFileSync } from "node:fs";
import paths, { join } from "node:path";
import { CatalystError, type Workspace } from "@catalyst/definition";
import { atomicFiles } from "@catalyst/definition/kit";

const EVENTS = "events.txt";
const REFUSALS = "refused.jsonl";
const DEFERRED = "deferred.jsonl";
const LINES_KEPT = 10_000;

/** What triggers remember between jobs: the events that have been handled, and who was refused. */
export class Ledger {
  private constructor(
    private readonly edit: Workspace["editShared"],
    private readonly takesFirst = true,
  ) {}

  /** One that all clones share. */
  static onRemote(workspace: Pick<Workspace, "editShared">): Ledger {
    return new Ledger((name, message, edit) => workspace.editShared(name, message, edit));
  }

  /** `keptFolder` has the ledger a second time, where git does not reach. A line that either has counts. */
  static inFolder(folder: string, keptFolder?: string): Ledger {
    return new Ledger(async (name, _message, edit) => {
      const files = (keptFolder === undefined ? [folder] : [keptFolder, folder]).map((one) => join(one, name));
      const [first = [], second = []] = files.map((file) =>
        existsSync(file) ? readFileSync(file, "utf8").split(/\r?\n/) : [],
      );
      const known = new Set(first);
      const text = edit([...second.filter((line) => !known.has(line)), ...first].join("\n"));
      for (const file of files) atomicFiles(fs, paths).replaceFile(file, text, { sync: true });
    });
  }

  /** The same ledger, for a caller that repeats an event after a crash: a key is used only once its work has ended. */
  afterwards(): Ledger {
    return new Ledger(this.edit, false);
  }

  /** Does the work, or throws `EventSeen` if this key has been used. Work that is refused leaves its key free. */
  async once<T>(key: string, work: () => Promise<T>): Promise<T> {
    await this.#change(EVENTS, `Take ${key}`, (keys) => {
      if (keys.includes(key)) throw new CatalystError("This event has been handled already.", "EventSeen");
      return this.takesFirst ? [...keys, key] : keys;
    });
    try {
      const result = await work();
      if (!this.takesFirst) await this.#change(EVENTS, `Take ${key}`, (keys) => [...keys, key]);
      return result;
    } catch (error) {
      await this.#change(EVENTS, `Give ${key} back`, (keys) => keys.filter((other) => other !== key));
      throw error;
    }
  }

  /** Keeps a request for whoever holds its run. One that is there already is not added again. */
  defer(request: { runId: string }): Promise<void> {
    const line = JSON.stringify(request);
    return this.#change(DEFERRED, `Defer a request to ${request.runId}`, (lines) => [...new Set([...lines, line])]);
  }

  /** Takes the deferred requests that are `wanted`, oldest first. With none, it writes nothing. */
  async takeDeferred<TRequest extends { runId: string }>(wanted: (request: TRequest) => boolean): Promise<TRequest[]> {
    let taken: TRequest[] = [];
    const nothing = new Error("There is none.");
    await this.#change(DEFERRED, "Take deferred requests", (lines) => {
      taken = lines.map((line) => JSON.parse(line) as TRequest).filter(wanted);
      if (taken.length === 0) throw nothing;
      return lines.filter((line) => !wanted(JSON.parse(line) as TRequest));
    }).catch((error: unknown) => (error === nothing ? undefined : Promise.reject(error)));
    return taken;
  }

  recordRefusal(refusal: object): Promise<void> {
    const line = JSON.stringify({ at: new Date().toISOString(), ...refusal });
    return this.#change(REFUSALS, "Record a refusal", (lines) => [...lines, line]);
  }

  #change(name: string, message: string, change: (lines: string[]) => string[]): Promise<void> {
    return this.edit(
      name,
      message,
      (text) => `${change(text.split("\n").filter(Boolean)).slice(-LINES_KEPT).join("\n")}\n`,
    );
  }
}
