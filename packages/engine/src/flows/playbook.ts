import type { FlowContext, Outcome, PlaybookFlow } from "@catalyst/definition";

export interface PlaybookConfig {
  /** The playbook's name, or the path of its file. */
  name: string;
  /** Its inputs, which are all that it sees of this playbook. */
  inputs?: Record<string, unknown>;
}

/** Runs another playbook. Its value is that playbook's outputs. */
export class PlaybookCallFlow implements PlaybookFlow<PlaybookConfig> {
  static readonly actionType = "playbook";
  static readonly primaryProperty = "name";
  static readonly properties = { name: "path" } as const;
  static readonly does = { calls: { playbook: "name", inputs: "inputs" } };

  run({ name, inputs = {} }: PlaybookConfig, flow: FlowContext): Promise<Outcome> {
    return flow.runPlaybook(name, inputs);
  }
}
