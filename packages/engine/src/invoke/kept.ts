import type { PlaybookActionResult, StepFailure } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { SHORTEST_PIECE } from "../masking/telling.js";
import { failureOf } from "../outcomes/outcome.js";
import { toData, withinLimit } from "../values/data.js";
import { withUnusableMarked } from "../values/unusable.js";
import type { Attempt } from "./attempt.js";
import type { Invocation } from "./invocation.js";

/** What an action returned, as data within the limit. A secret step that failed keeps only its code and short numbers, such as an exit code. */
export function keptOf(
  {
    runtime,
    invocation,
    maker,
  }: Pick<Attempt, "runtime" | "maker"> & { invocation: Pick<Invocation, "path" | "step" | "trace"> },
  result: PlaybookActionResult,
): { value: unknown; error?: StepFailure } {
  const { path, step, trace } = invocation;
  const { secret, traits } = step;
  const unmarked = maker.action !== undefined && !traits?.marksUnusable;
  let error = result.error ? failureOf(result.error, path, result.code) : undefined;
  let value: unknown = null;
  try {
    const data = toData(result.value) ?? null;
    value = withinLimit(unmarked ? withUnusableMarked(data) : data, runtime.parts.limits.valueBytes, path);
  } catch (notData) {
    error ??= failureOf(notData, path);
  }
  if (!secret || !error) return { value, error: error && runtime.secrets.scrub(error, trace) };
  return {
    value: isRecord(value)
      ? Object.fromEntries(
          Object.entries(value).filter(
            ([, field]) => typeof field === "number" && String(field).length < SHORTEST_PIECE,
          ),
        )
      : null,
    error: {
      code: error.code,
      message: "A secret step failed, and its output is hidden.",
      guidance: "To see why, run it without `secret: true`.",
      step: path,
    },
  };
}
