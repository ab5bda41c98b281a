import { type ActionContext, CatalystError, type ConfigProblem } from "@catalyst/definition";
import type { TurnEnd } from "./agent.js";
import { limitEnd, tellsOfLimit } from "./limits.js";

/** How a request to a model went wrong, as far as whoever made it says. */
export interface Refusal {
  who: string;
  status?: number;
  detail: string;
  /** How to put its credentials right. */
  signIn: string;
  /** When a usage limit is lifted, where that is known apart from `detail`. */
  until?: number;
  /** It is known to be an outage, whatever `detail` says. */
  unavailable?: boolean;
}

const BAD_KEY =
  /\b(invalid|incorrect) (x-)?api[ _-]?key|api[ _-]?key (is )?(not valid|invalid|missing)|authentication_(error|failed)|\bunauthorized\b|ProviderAuthError|x-api-key header is required/i;
const MISSING_MODEL =
  /model_?not_?found|(^|: )model: \S|\bmodel\b.{0,80}\b(not (be )?found|(does|may) not exist|not supported|no longer available)/i;
const OUTAGE =
  /overloaded|high demand|at capacity|internal server error|service unavailable|bad gateway|stream (disconnected|ended)|broke off|connection (error|refused)|(cannot|unable to) connect|fetch failed|\bE(CONN\w+|NOTFOUND|TIMEDOUT|AI_AGAIN)\b/i;

/** The wait for a usage limit. For any other refusal it throws, by default with `code`. */
export function waitOrThrow(
  { who, status, detail, signIn, until, unavailable: known }: Refusal,
  code = "AIProviderError",
): TurnEnd {
  if (until !== undefined || tellsOfLimit(detail)) return usageLimit(who, until ?? limitEnd(detail), detail);
  const fail = (what: string, ...rest: [code: string, guidance: string]): CatalystError => {
    const error = new CatalystError(`${who} ${what}${status ? ` (HTTP ${status})` : ""}: ${detail}`, ...rest);
    const unavailable =
      known ||
      status === 404 ||
      status === 429 ||
      (status ?? 0) >= 500 ||
      MISSING_MODEL.test(detail) ||
      OUTAGE.test(detail);
    return Object.assign(error, { metadata: { status, ...(unavailable && { unavailable }) } });
  };
  if (status === 401 || status === 403 || BAD_KEY.test(detail))
    throw fail("refused the key or sign-in", "AIAuthenticationFailed", signIn);
  if (status === 429)
    throw fail(
      "is limiting requests",
      "AIRateLimited",
      "Resume the run later, or give the step an errorPolicy with retries.",
    );
  throw fail("gave an error", code, "Check the provider, its address and the model, then resume the run.");
}

/** Throws the first of the problems, if there are any. */
export function throwFirst([problem]: ConfigProblem[]): void {
  if (problem) throw new CatalystError(problem.message, problem.code, problem.guidance);
}

export function truncatedError(): CatalystError {
  const guidance = "Ask for less, or raise maxTokens, then resume the run.";
  return new CatalystError("The reply was cut off at the token limit.", "AIResponseTruncated", guidance);
}

export function refused(): CatalystError {
  return new CatalystError("The model refused to answer.", "AIRefused", "Change the prompt, then resume the run.");
}

export function outOfTurns(): CatalystError {
  const guidance = "Resume the run to let it go on, or raise maxTurns.";
  return new CatalystError("The agent used up its turns before it was done.", "AIMaxTurns", guidance);
}

export function usageLimit(provider: string, until: number | undefined, said: string): TurnEnd {
  const when = until === undefined ? `: ${said}` : `. The run can go on at ${new Date(until).toISOString()}.`;
  const message = `The usage limit of ${provider.replace(/^The /, "the ")} is reached${when}`;
  return { kind: "wait", wait: { kind: "usage-limit", message, until, poll: true } };
}

/** A wait that is over at once. The engine then finds the budget used up, and holds the step at it. */
export const OVER_BUDGET: TurnEnd = { kind: "wait", wait: { kind: "timer", message: "Over budget.", until: 0 } };

export function isOverBudget(context: ActionContext): boolean {
  return Object.values(context.remainingBudget()).some((left) => left <= 0);
}
