import type { Outcome, PlaybookFlow } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";

export type ReturnConfig = unknown;

/** Ends the playbook or function. A map is its outputs, and anything else becomes `{result}`. */
export class ReturnFlow implements PlaybookFlow<ReturnConfig> {
  static readonly does = { ends: "returned" } as const;

  async run(config: ReturnConfig): Promise<Outcome> {
    return { status: "returned", value: config === undefined || isRecord(config) ? config : { result: config } };
  }
}
