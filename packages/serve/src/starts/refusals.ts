import { randomUUID } from "node:crypto";
import { isCatalystError, isDiagnosticsError, type Records, type Refusal } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import type { ServeServices } from "../services.js";

/** A start that did not take place. */
export interface RefusedStart extends Refusal {
  /** ISO 8601. */
  at: string;
  playbook: string;
  /** Such as `schedule` or `webhook`. */
  source: string;
}

const KEPT = 1000;
const LISTED = 50;
const HOUR = 3_600_000;

/** Makes sure that no start is dropped without a trace. */
export class Refusals {
  readonly #sending = new Set<Promise<void>>();
  /** What has been told of lately, which spares each repeat the attempt to tell it again. */
  readonly #told = new Set<string>();
  #recorded = 0;

  constructor(
    private readonly records: Records,
    private readonly services: Pick<ServeServices, "notices" | "log">,
  ) {}

  /** Gives a notice once for each `key`. By default that is once an hour for each playbook and code. With null, none. */
  record(start: { playbook: string; source: string; error: unknown; key?: string | null }): void {
    const { notices, log } = this.services;
    const { playbook, source } = start;
    const error = refusalOf(start.error);
    log(`${playbook} (${source}): ${error.code}: ${error.message}`);
    try {
      const refused: RefusedStart = { at: new Date().toISOString(), playbook, source, ...error };
      this.records.put(`${Date.now()}-${randomUUID()}`, refused, { sync: false });
      if (this.#recorded++ % LISTED === 0)
        for (const old of this.records.keys().slice(0, -KEPT)) this.records.remove(old);
    } catch (fault) {
      log(`That could not be recorded. ${messageOf(fault)}`);
    }

    const { key = `${playbook} ${error.code} ${Math.floor(Date.now() / HOUR)}` } = start;
    if (!notices || key === null || this.#told.has(key)) return;
    if (this.#told.size > KEPT) this.#told.clear();
    this.#told.add(key);
    const sending = notices.refused({ key, playbook, error }, log).finally(() => this.#sending.delete(sending));
    this.#sending.add(sending);
  }

  /** Newest first. */
  latest(): RefusedStart[] {
    const keys = this.records.keys().slice(-LISTED).reverse();
    return keys.flatMap((key) => this.records.get<RefusedStart>(key) ?? []);
  }

  async sent(): Promise<void> {
    await Promise.all(this.#sending);
  }
}

export function refusalOf(error: unknown): Refusal {
  if (!isCatalystError(error)) return { code: "InternalError", message: messageOf(error), guidance: "" };
  if (!isDiagnosticsError(error)) return error.toJSON();
  const lines = error.diagnostics
    .filter(({ severity }) => severity === "error")
    .map(({ file, line, message }) => `${line ? `${file}:${line}: ` : ""}${message}`);
  return { code: error.code, message: lines.join("\n"), guidance: "" };
}
