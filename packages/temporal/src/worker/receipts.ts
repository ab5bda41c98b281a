import { appendFileSync, mkdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Host } from "@catalyst/definition";
import { parseJson, stringifyJson } from "@catalyst/definition/kit";
import type { EffectNote, EffectReply } from "@catalyst/engine/internal";

type Line = EffectNote | { type: "reply"; reply: EffectReply };

export const BEAT = 1000;
/** An attempt whose receipt has not been touched for this long has lost its worker. */
const SILENCE = 5 * BEAT;

/**
 * The file in the workspace that says what became of one attempt. When Temporal tries an activity again, this is what
 * it gets: the effect itself is never run twice.
 */
export class Receipt {
  constructor(private readonly file: string) {}

  /** Makes the attempt, and keeps signs of life and its notes in the file. */
  async hold(attempt: (onNote: (note: EffectNote) => void) => Promise<EffectReply>): Promise<EffectReply> {
    mkdirSync(dirname(this.file), { recursive: true });
    writeFileSync(this.file, "");
    const add = (line: Line): void =>
      appendFileSync(this.file, `${stringifyJson(line)}\n`, {
        flush: line.type === "progress" || line.type === "step-note",
      });
    const beat = setInterval(() => this.#touch(), BEAT);
    try {
      const reply = await attempt(add);
      add({ type: "reply", reply });
      return reply;
    } finally {
      clearInterval(beat);
    }
  }

  /** Waits for an attempt that another worker began. If that one is gone, stops what it left running. */
  async settle(host: Host): Promise<EffectReply> {
    let [touched, since] = [this.#touched(), Date.now()];
    for (;;) {
      const lines = this.#lines();
      const reply = lines.find((line) => line.type === "reply");
      if (reply) return reply.reply;
      // Only changes are compared, since the clocks of two machines may differ.
      if (this.#touched() !== touched) [touched, since] = [this.#touched(), Date.now()];
      if (touched === undefined || Date.now() - since > SILENCE) {
        for (const line of lines) if (line.type === "process") await host.stopProcess(line.process);
        return { notes: lines.filter((line) => line.type !== "reply" && line.type !== "process") };
      }
      await sleep(BEAT / 4);
    }
  }

  #touch(): void {
    try {
      utimesSync(this.file, new Date(), new Date());
    } catch {
      // The run has ended and its receipts are gone, or the disk will refuse the reply as well.
    }
  }

  #touched(): number | undefined {
    return statSync(this.file, { throwIfNoEntry: false })?.mtimeMs;
  }

  /** The last line may be half written. */
  #lines(): Line[] {
    const text = this.#touched() === undefined ? "" : readFileSync(this.file, "utf8");
    return text
      .split("\n")
      .slice(0, -1)
      .map((line) => parseJson(line) as Line);
  }
}
