import { ErrorAction, type ErrorPolicyAction, type PlaybookStep } from "@catalyst/definition";
import { isRecord, parseDuration } from "@catalyst/definition/kit";

export const POLICY_FIELDS = ["action", "retryCount", "delay", "backoff", "maxDelay", "jitter"];

const WORDS = new Map(Object.values(ErrorAction).map((word) => [word.toLowerCase(), word]));

export function policyWord(text: unknown): ErrorAction | undefined {
  return typeof text === "string" ? WORDS.get(text.trim().toLowerCase().replace(/[-_ ]/g, "")) : undefined;
}

/** Whether a map is itself one rule, such as `{retryCount: 2}`, and not a map from codes to rules. */
export function isSingleRule(policy: object): boolean {
  return POLICY_FIELDS.some((field) => Object.hasOwn(policy, field));
}

/** The rule that a step's policy has for an error's code. */
export function ruleFor(
  policy: PlaybookStep["errorPolicy"],
  code: string,
): ErrorPolicyAction & { action: ErrorAction } {
  let rule: unknown = policy;
  if (isRecord(policy) && !isSingleRule(policy)) {
    const named = (wanted: string): string | undefined =>
      Object.keys(policy).find((key) => key.toLowerCase() === wanted.toLowerCase());
    rule = policy[named(code) ?? named("default") ?? ""];
  }
  if (isRecord(rule)) return { ...rule, action: policyWord(rule.action) ?? ErrorAction.Stop };
  return { action: policyWord(rule) ?? ErrorAction.Stop };
}

const LONGEST_DELAY = 365 * 86_400_000;

/** The pause before a retry, given how many came before it and a random number from 0 up to 1. */
export function delayBefore(retry: number, rule: ErrorPolicyAction, random: number): number {
  const { backoff = 2, jitter = 0.2 } = rule;
  const first = parseDuration(rule.delay) ?? 0;
  if (first === 0) return 0;
  const full = Math.min(first * backoff ** retry, parseDuration(rule.maxDelay) ?? LONGEST_DELAY);
  return Math.round(full * (1 - jitter * random));
}
