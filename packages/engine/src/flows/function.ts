import type { Outcome, PlaybookFlow, StepBlock } from "@catalyst/definition";

export interface FunctionConfig {
  /** The name that steps call it by. */
  name: string;
  /** What it is for. */
  description?: string;
  /** Its inputs, written like a playbook's. */
  inputs?: unknown[];
  /** Its steps. They read the caller's variables, and keep their writes. */
  steps: StepBlock;
}

/** Defines an action for this playbook, which is called with a map or a list of inputs. */
export class FunctionFlow implements PlaybookFlow<FunctionConfig> {
  static readonly primaryProperty = "name";
  static readonly properties = { name: "literal", description: "literal", inputs: "literal" } as const;
  static readonly blocks = { steps: { isolated: true } };
  static readonly does = { defines: { name: "name", inputs: "inputs" } };

  /** Functions are collected when the playbook is compiled, so that a resumed run knows them all. */
  async run(): Promise<Outcome> {
    return { status: "completed" };
  }
}
