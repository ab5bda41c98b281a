import type { ActionRegistry, RunError, RunReport, Spending, StepReport } from "@catalyst/definition";
import type { Attributes } from "@opentelemetry/api";
import { type Place, spanIdOf } from "./ids.js";

/** A span that is over. Times are in milliseconds since 1970. */
export interface SpanData {
  spanId: string;
  /** Absent for the run's own. */
  parentId?: string;
  name: string;
  start: number;
  end: number;
  attributes: Attributes;
  error?: RunError | null;
  events: { name: string; at: number; attributes: Attributes }[];
}

const LONGEST_NAME = 120;
const PROVIDERS: [RegExp, string][] = [
  [/^claude/, "anthropic"],
  [/^(gpt|o\d|codex)/, "openai"],
  [/^gemini/, "gcp.gemini"],
];

export function isOver({ status }: Pick<RunReport, "status">): boolean {
  return status === "completed" || status === "failed" || status === "cancelled";
}

/**
 * The spans of all that has ended after `since`. They are made from a report without values, which is masked, so they
 * hold no secret, no prompt and no output. `began` is when the last pass ended, if there was one.
 */
export function spansOf(
  report: RunReport,
  place: Place,
  { since, began, actions }: { since: number; began: number; actions: ActionRegistry },
): SpanData[] {
  const { runId, playbookName, status, steps, error, spending } = report;
  const runEnd = isOver(report) ? (report.endTime ?? Date.now()) : undefined;
  const endOf = ({ endTime }: StepReport): number | undefined => endTime ?? runEnd;
  const paths = new Set(steps.filter((step) => (endOf(step) ?? Infinity) > began).map(({ path }) => path));
  const parentOf = (path: string): string => {
    const outer = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    return outer === "" || paths.has(outer) ? outer : parentOf(outer);
  };

  const spans = steps.flatMap((step): SpanData | [] => {
    const end = endOf(step);
    if (end === undefined || end <= since) return [];
    const { path, action, attempts, answers, items } = step;
    const ai = aiAttributes(step, actions);
    return {
      spanId: spanIdOf(place, path),
      parentId: spanIdOf(place, parentOf(path)),
      name: (ai ? `invoke_agent ${step.name ?? action}` : step.label).slice(0, LONGEST_NAME),
      start:
        step.startTime > began ? step.startTime : (attempts.find((one) => one.startTime > began)?.startTime ?? began),
      end,
      error: step.status === "failed" ? step.error : undefined,
      attributes: {
        "catalyst.run.id": runId,
        "catalyst.step.path": path,
        "catalyst.step.action": action,
        "catalyst.step.status": step.status,
        "catalyst.step.attempts": attempts.length,
        "catalyst.step.items": items,
        ...costOf(step.spending),
        ...ai,
      },
      events: [
        ...attempts.slice(1).map(({ startTime: at }) => ({ name: "catalyst.retry", at, attributes: {} })),
        ...answers.map(({ at, decision, by }) => ({
          name: "catalyst.answer",
          at,
          attributes: { "catalyst.answer.decision": decision, "catalyst.answer.by": by },
        })),
      ].filter(({ at }) => at > began),
    };
  });
  if (runEnd === undefined) return spans;

  // A span cannot be changed once it is sent. So what follows a failure gets one of its own, within the run's.
  const isFirst = place.pass === 0;
  const own: SpanData = {
    spanId: spanIdOf(place, ""),
    parentId: isFirst ? undefined : spanIdOf({ ...place, pass: 0 }, ""),
    name: `${isFirst ? "run" : "resume"} ${playbookName}`,
    start: isFirst ? report.startTime : began,
    end: runEnd,
    error,
    attributes: {
      "catalyst.run.id": runId,
      "catalyst.playbook": playbookName,
      "catalyst.run.status": status,
      ...costOf(spending),
    },
    events: [],
  };
  return [...spans, own];
}

function costOf({ usd, tokens }: Spending = {}): Attributes {
  return { "catalyst.usage.usd": usd, "catalyst.usage.tokens": tokens };
}

/** By the semantic conventions for generative AI. */
function aiAttributes(
  { action, name, models = [], spending }: StepReport,
  actions: ActionRegistry,
): Attributes | undefined {
  if (!actions[action]?.agent && !spending) return undefined;
  const model = models.at(-1);
  return {
    "gen_ai.operation.name": "invoke_agent",
    "gen_ai.agent.name": name ?? action,
    "gen_ai.provider.name": PROVIDERS.find(([pattern]) => pattern.test(model ?? action))?.[1] ?? action,
    "gen_ai.request.model": models[0],
    "gen_ai.response.model": model,
  };
}
