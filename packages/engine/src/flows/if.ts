import type { FlowContext, Outcome, PlaybookFlow, Shape, StepBlock } from "@catalyst/definition";
import { mapOf, NUMBER, TEXT } from "../values/shape.js";

export interface IfConfig {
  /** A placeholder, or an expression without braces. */
  condition: boolean;
  /** The steps to run when the condition holds. */
  then?: StepBlock;
  /** The steps to run when it does not. */
  else?: StepBlock;
}

/** Runs one of two lists of steps. Its value is `{branch, executed}`. */
export class IfFlow implements PlaybookFlow<IfConfig> {
  static readonly primaryProperty = "condition";
  static readonly properties = { condition: "condition" } as const;
  static readonly blocks = { then: { when: "condition" }, else: { unless: "condition" } };

  static shapeOf(): Shape {
    return mapOf({ branch: TEXT, executed: NUMBER });
  }

  async run(config: IfConfig, flow: FlowContext): Promise<Outcome> {
    const branch = config.condition ? "then" : "else";
    const block = config[branch];
    if (!block) return { status: "completed", value: { branch: "none", executed: 0 } };
    const outcome = await flow.run("", block);
    return outcome.status === "completed"
      ? { status: "completed", value: { branch, executed: outcome.executed } }
      : outcome;
  }
}
