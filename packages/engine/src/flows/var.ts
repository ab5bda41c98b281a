import type { FlowContext, Outcome, PlaybookFlow } from "@catalyst/definition";

export interface VarConfig {
  /** The variable to set. */
  name: string;
  /** Any value. A placeholder that is the whole text keeps its type. */
  value?: unknown;
}

/** Sets a variable. */
export class VarFlow implements PlaybookFlow<VarConfig> {
  static readonly primaryProperty = "name";
  static readonly does = { sets: { name: "name", value: "value" } };

  async run({ name, value = null }: VarConfig, flow: FlowContext): Promise<Outcome> {
    flow.set(name, value);
    return { status: "completed", value };
  }
}
