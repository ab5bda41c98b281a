import { createHash } from "node:crypto";
import type { RunReport, Runs } from "@catalyst/definition";
import { stringifyJson } from "@catalyst/definition/kit";

/** Enough for a few people who each look at a run. */
const REPORTS_KEPT = 6;

export interface Versioned {
  /** Differs whenever the report does. */
  version: string;
  report(): Promise<RunReport>;
}

/** The page asks every second, and reading a long journal is the one slow thing here. So the last reports are kept. */
export class Reports {
  readonly #last = new Map<string, { version: string; report: Promise<RunReport> }>();

  constructor(private readonly runs: Runs) {}

  async of(runId: string, { values }: { values: boolean }): Promise<Versioned> {
    const version = await this.runs.revision?.(runId);
    if (version !== undefined) return { version, report: () => this.#kept(runId, version, values) };
    const report = await this.runs.report(runId, { values });
    return { version: createHash("sha256").update(stringifyJson(report)).digest("hex"), report: async () => report };
  }

  #kept(runId: string, version: string, values: boolean): Promise<RunReport> {
    const key = `${runId} ${values}`;
    const last = this.#last.get(key);
    const report = last?.version === version ? last.report : this.runs.report(runId, { values });
    this.#last.delete(key);
    this.#last.set(key, { version, report });
    for (const oldest of [...this.#last.keys()].slice(0, -REPORTS_KEPT)) this.#last.delete(oldest);
    return report;
  }
}
