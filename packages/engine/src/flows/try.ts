import type { FlowContext, Outcome, PlaybookFlow, Shape, StepBlock } from "@catalyst/definition";
import { handlerFor, runFinally, variablesAfter } from "../outcomes/handlers.js";
import { CATCH_BLOCK, FINALLY_BLOCK } from "../plan/blocks.js";
import { mapOf, NUMBER, TEXT } from "../values/shape.js";

export interface TryConfig {
  /** The steps to try. */
  steps: StepBlock;
  /** Handlers, of which the first that matches runs. They read the error as `$error`. */
  catch?: {
    /**
     * An error's code, or `default` for any.
     * @default "default"
     */
    code?: string;
    steps: StepBlock;
  }[];
  /** Steps that run last, whatever happened. */
  finally?: StepBlock;
}

/** Handles the errors of its steps. Its value is `{outcome, executed, caughtError}`. */
export class TryFlow implements PlaybookFlow<TryConfig> {
  static readonly primaryProperty = "steps";
  static readonly blocks = { steps: { certain: true }, "catch.*.steps": CATCH_BLOCK, finally: FINALLY_BLOCK };

  static shapeOf(): Shape {
    return mapOf({ outcome: TEXT, executed: NUMBER, caughtError: TEXT });
  }

  async run(config: TryConfig, flow: FlowContext): Promise<Outcome> {
    const body = await flow.run("", config.steps);
    let outcome = body;
    if (body.status === "completed") {
      outcome = { status: "completed", value: { outcome: "success", executed: body.executed } };
    } else if (body.status === "failed") {
      const handler = handlerFor(body.error.code, config.catch);
      if (handler) outcome = await flow.run("catch", handler, { after: body, variables: variablesAfter(body) });
      if (outcome.status === "completed") {
        const value = { outcome: "caught", executed: body.executed, caughtError: body.error.code };
        outcome = { status: "completed", value };
      }
    }
    return runFinally(config.finally, outcome, flow);
  }
}
