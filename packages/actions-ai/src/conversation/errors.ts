import { type ActionContext, CatalystError, type ConfigProblem } from "@catalyst/definition";
import type { TurnEnd } from "./agent.js";

/** The error for a provider's refusal. `signIn` says how to put its credentials right. */
export function apiError(provider: string, status: number | undefined, detail: string, signIn: string): CatalystError {
  const [code, what, guidance] =
    status === 401 || status === 403
      ? ["AIAuthenticationFailed", "refused the key or sign-in", signIn]
      : status === 429
        ? [
            "AIRateLimited",
            "is limiting requests",
            "Resume the run later, or give the step an errorPolicy with retries.",
          ]
        : ["AIProviderError", "gave an error", "Check the provider, its address and the model, then resume the run."];
  const error = new CatalystError(`${provider} ${what}${status ? ` (HTTP ${status})` : ""}: ${detail}`, code, guidance);
  error.metadata = { status };
  return error;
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

export function usageLimit(provider: string, until: number | undefined, said = ""): TurnEnd {
  const when = until === undefined ? `: ${said}` : `. The run can go on at ${new Date(until).toISOString()}.`;
  const message = `The usage limit of ${provider} is reached${when}`;
  return { kind: "wait", wait: { kind: "usage-limit", message, until, poll: true } };
}

/** A wait that is over at once. The engine then finds the budget used up, and holds the step at it. */
export const OVER_BUDGET: TurnEnd = { kind: "wait", wait: { kind: "timer", message: "Over budget.", until: 0 } };

export function isOverBudget(context: ActionContext): boolean {
  return Object.values(context.remainingBudget()).some((left) => left <= 0);
}
