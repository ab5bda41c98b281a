import type { FlowContext, Outcome, PlaybookFlow, Shape, StepBlock } from "@catalyst/definition";
import { combine, type StepOutcome } from "../outcomes/outcome.js";
import { mapOf, NUMBER, TEXT } from "../values/shape.js";

export interface ForEachConfig {
  /**
   * The variable that holds the current item.
   * @default "item"
   */
  item?: string;
  /** The list to go through. */
  in: unknown;
  /**
   * The variable that holds the current position, from 0.
   * @default "index"
   */
  index?: string;
  /** The steps to run for each item. */
  steps: StepBlock;
  /**
   * Runs this many items at a time. Each item then keeps its writes to itself, and a failed one does not stop the rest.
   * @minimum 1
   */
  maxParallel?: number;
  /** With `maxParallel`, the first failure stops the other items. */
  failFast?: boolean;
}

/** Runs steps for each item of a list. Its value is `{iterations, completed, failed, results}`. */
export class ForEachFlow implements PlaybookFlow<ForEachConfig> {
  static readonly primaryProperty = "item";
  static readonly blocks = {
    steps: {
      repeats: true,
      over: "in",
      atOnce: "maxParallel",
      locals: [
        { from: "item", default: "item", item: true },
        { from: "index", default: "index" },
      ],
    },
  };

  static check({ in: items }: ForEachConfig): ReturnType<typeof notAList>[] {
    const computed = typeof items === "string" && items.includes("{{");
    return items === undefined || computed || Array.isArray(items) ? [] : [notAList(items)];
  }

  static shapeOf(): Shape {
    const error = mapOf({ code: TEXT, message: TEXT, guidance: TEXT, step: TEXT });
    const results = { type: "array", items: mapOf({ status: TEXT, value: {}, error }) };
    return mapOf({ iterations: NUMBER, completed: NUMBER, failed: NUMBER, results });
  }

  async run(config: ForEachConfig, flow: FlowContext): Promise<Outcome> {
    const { item = "item", index = "index", in: items, steps, maxParallel, failFast } = config;
    if (!Array.isArray(items)) return flow.fail(notAList(items));
    const variables = (at: number): Record<string, unknown> => ({ [item]: items[at], [index]: at });
    const keepValue = flow.valueWanted;

    let rounds: Outcome[] = [];
    if (maxParallel === undefined) {
      for (let at = 0; at < items.length; at++) {
        const round = await flow.run(String(at), steps, { round: true, variables: variables(at), keepValue });
        rounds.push(round);
        if (round.status !== "completed") break;
      }
    } else {
      const limit = Math.floor(maxParallel);
      rounds = await flow.runEach(steps, { count: items.length, limit, failFast, keepValue }, variables);
    }

    const outcome = combine(rounds);
    if (outcome.status === "returned" || outcome.status === "cancelled") return outcome;
    const value = summarize(rounds, keepValue);
    return outcome.status === "failed" ? { ...outcome, value } : { status: "completed", value };
  }
}

function notAList(items: unknown): { code: string; message: string; guidance: string; at: string[] } {
  const kind = typeof items === "string" ? "text" : items == null ? "nothing" : `a ${typeof items}`;
  return {
    code: "ForEachInvalidArray",
    message: `"in" must be a list, and is ${kind.replace("object", "map")}.`,
    guidance: "Give a list, or make one from text, such as ${{ files.stdout.trim().split('\\n') }}.",
    at: ["in"],
  };
}

function summarize(rounds: Outcome[], withResults: boolean): Record<string, unknown> {
  const completed = rounds.filter(({ status }) => status === "completed").length - rounds.filter(wasGivenUp).length;
  const failed = rounds.filter((round) => "error" in round).length;
  const counts = { iterations: completed + failed, completed, failed };
  return withResults ? { ...counts, results: rounds.map(resultOf) } : counts;
}

/** A person has skipped the item. */
function wasGivenUp(round: StepOutcome): boolean {
  return round.skipped === true;
}

function resultOf(round: Outcome): Record<string, unknown> {
  if (round.status === "cancelled") return { status: "cancelled", value: null, error: null };
  if (wasGivenUp(round)) return { status: "skipped", value: null, error: null };
  if (!("error" in round)) return { status: "completed", value: round.value ?? null, error: null };
  const { code, message, guidance, step, value = null } = round.error;
  return { status: "failed", value, error: { code, message, guidance, step } };
}
