import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CatalystError, type Workspace } from "@catalyst/definition";

const EVENTS = "events.txt";
const REFUSALS = "refused.jsonl";
const LINES_KEPT = 10_000;

/** What triggers remember between jobs: the events that have been handled, and who was refused. */
export class Ledger {
  private constructor(private readonly edit: Workspace["editShared"]) {}

  /** One that all clones share. */
  static onRemote(workspace: Pick<Workspace, "editShared">): Ledger {
    return new Ledger((name, message, edit) => workspace.editShared(name, message, edit));
  }

  static inFolder(folder: string): Ledger {
    return new Ledger(async (name, _message, edit) => {
      const file = join(folder, name);
      const text = edit(existsSync(file) ? readFileSync(file, "utf8") : "");
      mkdirSync(folder, { recursive: true });
      writeFileSync(file, text);
    });
  }

  /** Does the work, or throws `EventSeen` if this key has been used. Work that is refused leaves its key free. */
  async once<T>(key: string, work: () => Promise<T>): Promise<T> {
    await this.#change(EVENTS, `Take ${key}`, (keys) => {
      if (keys.includes(key)) throw new CatalystError("This event has been handled already.", "EventSeen");
      return [...keys, key];
    });
    try {
      return await work();
    } catch (error) {
      await this.#change(EVENTS, `Give ${key} back`, (keys) => keys.filter((other) => other !== key));
      throw error;
    }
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
