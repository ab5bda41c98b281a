import type { FlowContext, Outcome, PlaybookFlow, Shape, StepBlock } from "@catalyst/definition";
import { mapOf, NUMBER } from "../values/shape.js";

export interface ParallelConfig {
  /** The steps to start together. */
  steps: StepBlock;
  /** The first failure stops the steps that are still running. */
  failFast?: boolean;
}

/** Runs steps at the same time, and ends when all of them have. Its value is `{executed}`. */
export class ParallelFlow implements PlaybookFlow<ParallelConfig> {
  static readonly primaryProperty = "steps";
  static readonly blocks = { steps: { certain: true, parallel: true } };

  static shapeOf(): Shape {
    return mapOf({ executed: NUMBER });
  }

  async run({ steps, failFast }: ParallelConfig, flow: FlowContext): Promise<Outcome> {
    const outcome = await flow.run("", steps, { failFast });
    return outcome.status === "completed" ? { status: "completed", value: { executed: outcome.executed } } : outcome;
  }
}
