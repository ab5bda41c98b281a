import type { FlowContext, Outcome, PlaybookFlow, Shape, StepBlock } from "@catalyst/definition";
import { mapOf, NUMBER } from "../values/shape.js";

export interface LoopConfig {
  /** The steps of one round. */
  steps: StepBlock;
  /** Ends the loop when it holds. It is checked after each round, and sees that round's values. */
  until?: unknown;
  /**
   * The most rounds to run. One more is `LoopLimitReached`.
   * @minimum 1
   */
  max: number;
  /** A variable to hold the round's number, from 0. */
  index?: string;
}

/** Repeats steps until a condition holds. Its value is `{iterations}`. */
export class LoopFlow implements PlaybookFlow<LoopConfig> {
  static readonly primaryProperty = "steps";
  static readonly properties = { until: "deferred" } as const;
  static readonly blocks = { steps: { certain: true, repeats: true, locals: [{ from: "index" }] } };

  static shapeOf(): Shape {
    return mapOf({ iterations: NUMBER });
  }

  async run({ steps, until = false, max, index }: LoopConfig, flow: FlowContext): Promise<Outcome> {
    for (let round = 0; round < max; round++) {
      const variables = index === undefined ? undefined : { [index]: round };
      const outcome = await flow.run(String(round), steps, { round: true, variables });
      if (outcome.status !== "completed" && outcome.status !== "break") return outcome;
      if (outcome.status === "break" || flow.test(String(round), until, variables)) {
        return { status: "completed", value: { iterations: round + 1 } };
      }
    }
    return flow.fail({
      code: "LoopLimitReached",
      message: `The loop ran ${max} ${max === 1 ? "round" : "rounds"}, and its "until" never held.`,
      guidance: 'Raise "max" and resume: the finished rounds stay finished.',
    });
  }
}
