import type { ConfigProblem, FlowContext, Outcome, PlaybookFlow, Shape, StepBlock } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";

export interface BestOfConfig {
  /** How many candidates there are, which are then numbered from 1, or a list of them. Each is `{{candidate}}` in turn. */
  candidates: number | unknown[];
  /** The steps that each candidate runs, in a worktree of its own. */
  steps: StepBlock;
  /** A number for a candidate that has completed. It sees that one's values, `$changes` and `$cost`. The highest wins. */
  score?: unknown;
  /**
   * How many run at a time.
   * @default 4
   * @minimum 1
   */
  maxParallel?: number;
}

/** The value of a candidate's round, with what the workspace has worked out about it. */
export interface Judged {
  $judged: {
    score: number;
    changes: { files: string[]; lines: number; additions: number; deletions: number };
    cost: { usd: number; tokens: number };
  };
  value: unknown;
}

const MOST_CANDIDATES = 1000;
const FIELDS = ["candidate", "index", "status", "score", "changes", "cost", "value", "error"];

/** Has several candidates do the same work apart, and applies the changes of the best. Its value is `{winner, candidates}`. */
export class BestOfFlow implements PlaybookFlow<BestOfConfig> {
  static readonly primaryProperty = "candidates";
  static readonly yields = true;
  static readonly properties = { score: "deferred" } as const;
  static readonly does = { needs: "worktree" } as const;
  static readonly blocks = {
    steps: {
      repeats: true,
      isolated: true,
      over: "candidates",
      locals: ["candidate"],
      afterRound: ["$changes", "$cost"],
    },
  };

  static check({ candidates }: BestOfConfig): ConfigProblem[] {
    return typeof candidates === "string" || listOf(candidates) ? [] : [{ ...NO_CANDIDATES, at: ["candidates"] }];
  }

  static shapeOf(): Shape {
    const closed = (properties: Record<string, Shape>): Shape => ({
      type: "object",
      properties,
      additionalProperties: false,
    });
    const winner = closed(Object.fromEntries(FIELDS.map((name) => [name, {}])));
    return closed({ winner, candidates: { type: "array", items: winner } });
  }

  async run({ candidates: given, steps, maxParallel = 4 }: BestOfConfig, flow: FlowContext): Promise<Outcome> {
    const list = listOf(given);
    if (!list) return flow.fail(NO_CANDIDATES);
    const options = { count: list.length, limit: Math.floor(maxParallel), keepValue: true };
    const rounds = await flow.runEach(steps, options, (index) => ({ candidate: list[index] }));
    const ending =
      rounds.find(({ status }) => status === "returned") ?? rounds.find(({ status }) => status === "cancelled");
    if (ending?.status === "returned")
      return flow.fail({
        code: "InvalidStep",
        message: "A candidate cannot return.",
        guidance: "Return after best-of, from its winner.",
      });
    if (ending) return ending;

    const candidates = rounds.map((round, index) => ({ candidate: list[index], index, ...resultOf(round) }));
    const completed = candidates.filter(({ status }) => status === "completed");
    const best = Math.max(...completed.map(({ score }) => score ?? 0));
    const winner = completed.find(({ score }) => (score ?? 0) === best);
    if (winner) return { status: "completed", value: { winner, candidates } };

    const errors = rounds.flatMap((round) => ("error" in round ? round.error : []));
    const [first] = errors;
    if (!first) return flow.fail({ code: "NoCandidateCompleted", message: "Every candidate was skipped." });
    const reopen = errors.flatMap((error) => error.reopen ?? [error.step]);
    return { status: "failed", error: { ...first, reopen }, value: { winner: null, candidates } };
  }
}

const NO_CANDIDATES = {
  code: "InvalidConfig",
  message: `There must be from 1 to ${MOST_CANDIDATES} candidates.`,
  guidance: "Give a whole number, or a list.",
};

function listOf(candidates: unknown): unknown[] | undefined {
  const count = Array.isArray(candidates) ? candidates.length : candidates;
  if (typeof count !== "number" || !Number.isInteger(count) || count < 1 || count > MOST_CANDIDATES) return undefined;
  return Array.isArray(candidates) ? candidates : Array.from({ length: count }, (_, index) => index + 1);
}

type Result = { status: string; score: number | null; value: unknown; error: unknown } & Record<
  "changes" | "cost",
  unknown
>;

/** In a what-if walk or a playbook's test, nothing has judged a round. */
function resultOf(round: Outcome): Result {
  const nothing = { score: null, changes: null, cost: null, value: null, error: null };
  if ("error" in round) {
    const { code, message, step } = round.error;
    return { status: "failed", ...nothing, error: { code, message, step } };
  }
  if (!("value" in round) || "skipped" in round) return { status: "skipped", ...nothing };
  const { value = null } = round;
  if (!isRecord(value) || !isRecord(value.$judged)) return { status: "completed", ...nothing, value };
  return { status: "completed", ...nothing, ...value.$judged, value: value.value };
}
