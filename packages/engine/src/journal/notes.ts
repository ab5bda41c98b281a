import type { InterceptorNote } from "@catalyst/definition";
import type { RunEvent, Stored } from "./events.js";

/** The notes of a run's interceptors. Unlike the records, it keeps those within finished steps. */
export class NoteList {
  readonly #notes = new Map<string, { path: string; by: string; note: Stored }>();

  see(event: RunEvent): void {
    if (event.type === "step-note") {
      const { path, by, note } = event;
      const key = JSON.stringify([path, by]);
      this.#notes.delete(key);
      this.#notes.set(key, { path, by, note });
    } else if (event.type === "retry" || event.type === "restart") {
      this.#forget((path) => path.startsWith(`${event.path}/`));
    } else if (event.type === "reopen") {
      this.#forget((path) => event.discard.some((gone) => `${path}/`.startsWith(`${gone}/`)));
    }
  }

  /** The last written comes last. */
  all(read: (stored: Stored) => unknown): InterceptorNote[] {
    return Array.from(this.#notes.values(), ({ path, by, note }) => ({ path, by, note: read(note) }));
  }

  #forget(isGone: (path: string) => boolean): void {
    for (const [key, { path }] of this.#notes) if (isGone(path)) this.#notes.delete(key);
  }
}
